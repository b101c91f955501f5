/** Keeps the scene in step with the sidebar, the edits and the URL. */
import { desk, latestOnly, reason, Stopped } from "../net/desk.js";
import { banner } from "../views/banner.js";
import {
  formatAddress,
  getAddress,
  hrefOf,
  readAddress,
  travelled,
  writeAddress,
} from "./address.js";
import { Editor } from "./editor.js";
import { preserveSplit } from "./edits.js";
import { asLine } from "./frames.js";
import { Hand } from "./hand.js";
import { getDataKey, keyOf, Ledger } from "./ledger.js";
import { Playhead } from "./playhead.js";
import { persistAcrossReload } from "./reload.js";
import { SettingsClient } from "./settings-client.js";
import { Stage } from "./stage.js";
import { restoreDraft, storeDraft, storeFiles } from "./storage-sync.js";
import { resetOptions, restoreView, setTypedText, viewOf } from "./view.js";

/** @import { ChangeMessage, ChangeRequest } from "../net/change-queue.js" */
/** @import { App, Recipe, Scene, Settings } from "../types.js" */
/** @import { Place } from "./playhead.js" */
/** @import { ChangeResult, Report } from "./settings-client.js" */

/**
 * @typedef {object} ArrivalProgress
 * @property {string} href
 * @property {boolean} begun  whether the server has its settings
 * @property {ChangeRequest[]} laterChanges  those that it has applied since
 * @property {(arrived: boolean) => void} done
 * @typedef {ReturnType<typeof readAddress> & ArrivalProgress} Arrival
 */

export class Director {
  /** Lessons have a history of their own, so that they never come between a person and their work. */
  #ledgers = { own: new Ledger("ledger"), lessons: new Ledger("lesson ledger") };
  ledger = this.#ledgers.own;
  /** @type {Settings} */
  settings = {};
  /** @type {Report["fields"]} */
  fields = {};
  /** @type {string[]} */
  algorithmNames = [];
  /** The line to Streamlit. @type {(message: ChangeMessage) => void} */
  send = () => {};
  #client = new SettingsClient({
    send: (message) => this.send(message),
    apply: (report, result, request) => this.#apply(report, result, request),
    findCarriedFile: (id) => this.#arrival?.carried.get(id) ?? undefined,
    onIdle: () => this.#app?.stage.invalidate(),
  });
  /** Where the scene that is on its way will be taken up. @type {Place | null} */
  #destination = null;
  /** @type {App | null} */
  #app = null;
  /** @type {Recipe | null} */
  #recipe = null;
  /** The address that is being taken up, until its scene is on show. @type {Arrival | null} */
  #arrival;
  /** The state from before a reload, until its first scene is on show. */
  #reloaded = persistAcrossReload(() => this.#getReloadState());
  /** Whether a line or a threshold is still to be put back, once the playhead has arrived. */
  #isRestoringLine = false;
  #remark = "";
  #load = latestOnly();

  /** @param {string[]} panels @param {(app: App) => void} mount called with the first scene */
  constructor(panels, mount) {
    this.panels = panels;
    this.#arrival = this.#expect(location.href);
    this.mount = mount;
    addEventListener("popstate", ({ isTrusted }) => {
      if (isTrusted && this.#app && !desk.recorded) void this.visit(travelled());
    });
  }

  get opening() {
    return this.#destination !== null || this.#arrival !== null || this.#client.isPending;
  }

  /** `settings`, with the changes that the server has not yet acknowledged. @returns {Settings} */
  get requestedSettings() {
    return Object.assign(
      {},
      this.settings,
      ...this.#client.queue.requests.map(({ texts }) => texts),
    );
  }

  /** The edits to the points on show, which are not the ledger's while other data is loading. */
  get edits() {
    return this.ledger.getEdits(this.#app?.stage.dataKey ?? "");
  }

  /** That of the scene on show, or on its way. */
  get recipe() {
    return this.#recipe;
  }

  get canUndo() {
    return this.ledger.past.length > 0 || this.#client.isPending;
  }

  /** @returns {Place} */
  get place() {
    return this.#destination ?? this.#app?.playhead.place ?? 0;
  }

  /** @param {Report} report */
  receive(report) {
    const { href, changes = [] } = (!desk.tokens.files && this.#reloaded) || {};
    if (href && (changes.length || href !== getAddress())) {
      void this.visit(href);
      for (const { texts, place } of changes) void this.change(texts, place);
    }
    this.#client.receive(report);
  }

  /** The server has forgotten this session. Its next report leads to the settings being sent again. */
  reconnect() {
    this.#client.requestRerun();
  }

  /** Resolves once `snapshot` includes every change that has been requested. */
  waitForChanges() {
    return this.#client.waitUntilIdle();
  }

  /** Ask Streamlit for other settings.
   * @param {Settings} texts @param {Place} [place] @returns {Promise<string>} why it was refused, or "" */
  change(texts, place) {
    this.#app?.stage.invalidate();
    return new Promise((resolve) =>
      this.#client.queue.push({ texts, kind: "change", place, resolve }),
    );
  }

  /**
   * Show what a link would show. Whatever it leaves out is at its default, and Undo brings back
   * any points that it replaces.
   * @param {string} href such as "?data=xor&step=3"
   * @returns {Promise<boolean>} false if it was refused, or overtaken by another visit
   */
  visit(href) {
    this.#arrive(false);
    return new Promise((done) => {
      this.#arrival = this.#expect(href, done);
      this.#app?.playhead.pause();
      const { settings } = this.#arrival;
      this.#client.queue.push({ texts: settings, kind: "visit" });
    });
  }

  /** @param {string} href @param {Arrival["done"]} done @returns {Arrival} */
  #expect(href, done = () => {}) {
    return { ...readAddress(href, this.panels), href, begun: false, laterChanges: [], done };
  }

  /** @param {boolean} arrived */
  #arrive(arrived) {
    this.#arrival?.done(arrived);
    this.#arrival = null;
    this.#app?.stage.invalidate();
  }

  /** Replace the edits to the points on show. @param {string} edits @param {Place} place */
  edit(edits, place) {
    const { ledger } = this;
    const dataKey = this.#app?.stage.dataKey ?? ledger.dataKey;
    if (dataKey === ledger.dataKey) {
      ledger.record({ data: ledger.data, edits }, this.#recipe?.picks);
      return this.#open({ edits, picks: {} }, place);
    }
    ledger.amend(dataKey, edits);
    if (this.#destination !== null) this.#open({}, this.#destination);
  }

  /** Undo or redo an edit, typed weights or a change of data, after any change in flight. @param {-1 | 1} way */
  travel(way) {
    const prepare = () => {
      const { ledger } = this;
      const { data, edits, dataKey } = ledger;
      const entry = this.#app?.editor.busy ? undefined : ledger.travel(way, this.#recipe?.picks);
      if (!entry || !this.#app) return null;
      if (entry.inverse || keyOf(entry.data) !== keyOf(data))
        return { ...entry.data, ...entry.settings };
      if (dataKey === this.#app.stage.dataKey)
        ledger.amend(dataKey, preserveSplit(edits, entry.edits, this.#app.stage.scene));
      const picks = (this.#app.stage.scene.story.takesPicks && entry.picks) || {};
      this.#open({ edits: ledger.edits, picks }, this.place);
      return null;
    };
    this.#app?.stage.invalidate();
    this.#client.queue.push({ texts: {}, kind: "undo", direction: way, prepare });
  }

  /** Make this point the next example. Picks after it belonged to another future. @param {number} id */
  pick(id) {
    if (!this.#app || !this.#recipe || desk.recorded) return;
    const now =
      typeof this.#destination === "number" ? this.#destination : this.#app.stage.frame.at.step;
    const earlier = Object.entries(this.#recipe.picks).filter(([step]) => Number(step) <= now);
    this.#app.playhead.pause();
    this.#open({ picks: { ...Object.fromEntries(earlier), [now + 1]: id } }, now + 1);
  }

  /** Stop waiting. If it was for another scene, the settings go back to those of the one on show. */
  stop() {
    if (!this.#app) return;
    const { stage, playhead } = this.#app;
    const { recipe } = stage.scene;
    playhead.pause();
    desk.abandon("questions", "files");
    if (this.#destination === null || keyOf(recipe.link) === keyOf(this.#recipe?.link ?? {}))
      return;
    const view = viewOf(this.#app, playhead.place, recipe.picks);
    void this.visit(hrefOf({ settings: recipe.link, edits: recipe.edits, view }));
  }

  forgetPicks() {
    this.ledger.pushCheckpoint(this.#recipe?.picks);
    this.#open({ picks: {} }, 0);
  }

  /** Everything that is on show, as a link spells it. @returns {import("./address.js").Snapshot} */
  get snapshot() {
    const { link = {}, edits = "", picks = {} } = this.#recipe ?? {};
    return { settings: link, edits, view: this.#app ? viewOf(this.#app, this.place, picks) : {} };
  }

  /** Called after each picture. */
  writeAddress() {
    if (!this.#app || this.#arrival || desk.recorded) return;
    const { stage, playhead, editor } = this.#app;
    this.#isRestoringLine &&= playhead.goal !== null;
    if (this.#isRestoringLine) return;
    const { snapshot, ledger } = this;
    if (stage.dataKey === ledger.dataKey) storeDraft(ledger, snapshot);
    writeAddress(stage.page, snapshot, playhead.playing || editor.busy);
  }

  /** @returns {import("./reload.js").ReloadState | null} */
  #getReloadState() {
    if (!this.#app || desk.recorded) return this.#reloaded;
    const { stage, hand } = this.#app;
    const { requests } = this.#client.queue;
    const afterVisit = requests.slice(requests.findLastIndex(({ kind }) => kind === "visit") + 1);
    return {
      href:
        this.#arrival?.href ??
        (this.#isRestoringLine ? getAddress() : formatAddress(stage.page, this.snapshot)),
      changes: [...(this.#arrival?.laterChanges ?? []), ...afterVisit],
      pins: stage.pins.filter((pin) => !stage.ghosts.includes(pin)),
      lastLine: hand.lastLine,
    };
  }

  /** Show the settings of a report. Returns any complaints about the address or the files.
   * @param {Report} report @param {ChangeResult} result @param {ChangeRequest} [request] */
  async #apply(report, { refused, missing }, request) {
    const arrival = this.#arrival?.begun ? null : this.#arrival;
    const complaints = [...(arrival?.complaints ?? [])];
    if (arrival && refused && this.#app) this.#arrive(false);
    else if (arrival) {
      this.ledger = this.#ledgers["lesson" in arrival.options ? "lessons" : "own"];
      if (missing) Object.assign(arrival, { place: 0, picks: {}, edits: null });
      else if (arrival.edits === null)
        complaints.push(...(await restoreDraft(this.ledger, getDataKey(report.data), arrival)));
      if (arrival !== this.#arrival) return [];
    }
    // An entry for a deleted file would otherwise block all of the history behind it.
    if (missing && request?.direction) this.ledger.discardCurrent(request.direction);
    if (!desk.recorded) void storeFiles(report.settings);
    this.#follow(report, request);
    return complaints;
  }

  /** @param {Report} report @param {ChangeRequest} [request] */
  #follow({ link, settings, data, undoable, algorithmNames, fields }, request) {
    const arrival = this.#arrival?.begun ? null : this.#arrival;
    const { ledger } = this;
    const [before, asked, dataKey] = [this.settings, request?.place, getDataKey(data)];
    Object.assign(this, { settings, algorithmNames, fields });
    this.#app?.stage.invalidate();
    const left = !arrival && ledger.edits && dataKey !== ledger.dataKey;
    this.#remark = left ? "Your edits belong to the earlier points. Undo brings them back." : "";
    ledger.record({ data, edits: arrival?.edits ?? ledger.getEdits(dataKey) }, this.#recipe?.picks);
    if (undoable) ledger.setUndoable(undoable, !arrival && request?.kind !== "undo");
    if (request && !arrival) this.#arrival?.laterChanges.push(request);
    if (arrival) {
      arrival.begun = true;
      return this.#open({ link, edits: ledger.edits, picks: arrival.picks }, arrival.place);
    }
    if (
      keyOf(link) === keyOf(this.#recipe?.link ?? {}) &&
      ledger.edits === this.#recipe?.edits &&
      !asked
    )
      return;
    // Whoever is looking at the answer wants to see how the change moves it.
    const alike = ["data", "file", "algorithm", "start"].every(
      (name) => before[name] === settings[name],
    );
    const stays =
      this.place === "optimum" ? before.start === settings.start : this.place === "end" && alike;
    this.#open({ link, edits: ledger.edits, picks: {} }, asked ?? (stays ? this.place : 0));
  }

  /** @param {Partial<Recipe>} changes @param {Place} place */
  #open(changes, place) {
    const recipe = { link: {}, edits: "", picks: {}, ...this.#recipe, ...changes };
    const { dataKey } = this.ledger;
    this.#recipe = recipe;
    this.#destination = place;
    this.writeAddress();
    this.#app?.stage.invalidate();
    desk.abandon("questions");
    void this.#load(async () => {
      try {
        const opening = await desk.ask("opening", recipe, {
          step: typeof place === "number" ? place : (this.#arrival?.runStep ?? 0),
          solve: place === "optimum",
        });
        if (recipe === this.#recipe && !this.#app?.editor.busy)
          this.#present({ ...opening, recipe }, dataKey, place);
      } catch (error) {
        if (!(error instanceof Stopped)) banner.say(reason(error));
        if (recipe === this.#recipe) this.#retreat(recipe);
      }
    });
  }

  /** After a refusal, go back to the last scene that opened. @param {Recipe} refused */
  #retreat(refused) {
    const good = this.#app?.stage.scene.recipe ?? { ...refused, edits: "", picks: {} };
    this.#destination = null;
    if (refused.edits !== good.edits && keyOf(refused.link) === keyOf(good.link))
      this.edit(good.edits, 0);
    else if (this.#app && this.#arrival?.begun) this.#arrive(false);
  }

  /** @param {Scene} scene @param {string} dataKey @param {Place} place */
  #present(scene, dataKey, place) {
    const [earlier, arrival] = [this.#app, this.#arrival?.begun ? this.#arrival : null];
    const own = arrival ? arrival.line : place !== "optimum" && this.#lineToKeep(scene);
    this.#destination = null;
    this.#app ??= this.#assemble(scene);
    const { stage, playhead, hand } = this.#app;
    resetOptions(stage, scene, dataKey !== stage.dataKey);
    if (dataKey !== stage.dataKey) setTypedText(stage.options, this.ledger.getText(dataKey));
    if (earlier) stage.open(scene);
    stage.dataKey = dataKey;
    const { present = "", embed = "" } = stage.options;
    if (arrival) restoreView(stage, arrival, earlier ? { present, embed } : {});
    // JSON spells the NaN `updates` of a line that is not a step as null.
    for (const pin of this.#reloaded?.pins ?? [])
      stage.pins.push({ ...pin, updates: pin.updates ?? NaN });
    hand.lastLine ??= this.#reloaded?.lastLine ?? null;
    this.#reloaded = null;
    this.#isRestoringLine = Boolean(own || arrival?.cut || arrival?.runStep);
    const restoreLine = () => {
      if (own) hand.place(stage.points.scaledLine(own));
      else if (arrival?.cut) hand.cutAt(arrival.cut);
    };
    if (place === "optimum" && arrival?.runStep)
      playhead.resume(arrival.runStep, () => playhead.resume(place, restoreLine));
    else playhead.resume(place, restoreLine);
    if (arrival) this.#arrive(true);
    if (!earlier) this.mount(this.#app);
    if (place === "optimum" && !stage.optimum) stage.remark = scene.verdict;
    const { hiddenCount } = scene.data;
    if (hiddenCount)
      stage.remark ||= `${hiddenCount === 1 ? "1 point of a later class is" : `${hiddenCount} points of later classes are`} hidden until you raise Classes.`;
    stage.remark ||= this.#remark;
    this.#remark = "";
    if (!stage.points.n) stage.tool = "add";
    if (!scene.data.planar || (stage.tool === "line" && !scene.data.simple)) stage.tool = "move";
  }

  /** The person's own line, if it is on show and means the same in this scene. @param {Scene} scene */
  #lineToKeep(scene) {
    const stage = this.#app?.stage;
    if (stage?.overlay?.kind !== "hand" || !stage.scene.data.simple) return null;
    const [before, now] = [stage.scene, scene].map(
      ({ recipe, data }) => `${recipe.link.data} ${recipe.link.start} ${data.features}`,
    );
    return before === now ? stage.points.ownLine(asLine(stage.overlay.lines ?? [])) : null;
  }

  /** @param {Scene} scene @returns {App} */
  #assemble(scene) {
    const stage = new Stage(scene);
    const playhead = new Playhead(stage);
    playhead.solve = () => this.#open({}, "optimum");
    stage.onReel = (problem) => {
      if (problem) banner.say(problem);
      playhead[problem ? "pause" : "pursue"]();
      stage.invalidate();
    };
    return {
      stage,
      playhead,
      editor: new Editor(stage, playhead, this),
      hand: new Hand(stage, playhead),
      director: this,
    };
  }
}
