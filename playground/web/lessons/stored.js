/** A record that this browser keeps between visits. Where it refuses, it lasts as long as the page. */

/** @template Entry */
export class Stored {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  #key = "";
  #saved = true;
  /** @type {(entry: any) => boolean} */
  #sound;

  /** @param {string} name @param {(entry: any) => boolean} sound  whether an entry can be used */
  constructor(name, sound) {
    this.#key = `linear-playground/${name}`;
    this.#sound = sound;
    this.#read();
  }

  get all() {
    return [...this.#entries.values()];
  }

  /** @param {string} name */
  get(name) {
    return this.#entries.get(name);
  }

  /** With no entry, the name is forgotten. Gives whether the change will outlast the page.
   * @param {string} name @param {Entry} [entry] */
  set(name, entry) {
    return this.update(name, () => entry);
  }

  /** As `set`, from the stored entry. @param {string} name @param {(entry?: Entry) => Entry | undefined} change */
  update(name, change) {
    if (this.#saved) this.#read(); // another tab may have written since
    const entry = change(this.#entries.get(name));
    if (entry === undefined) this.#entries.delete(name);
    else this.#entries.set(name, entry);
    try {
      localStorage.setItem(this.#key, JSON.stringify([...this.#entries]));
      this.#saved = true;
    } catch {
      this.#saved = false;
    }
    return this.#saved;
  }

  #read() {
    try {
      /** @type {[string, Entry][]} */
      const kept = JSON.parse(localStorage.getItem(this.#key) ?? "[]");
      this.#entries = new Map(kept.filter(([, entry]) => entry && this.#sound(entry)));
    } catch {
      // What cannot be read is as good as absent.
    }
  }
}
