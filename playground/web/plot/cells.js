/** A raster Voronoi diagram: each pixel near a point takes that point's colour. */
import { watcher } from "../lib/dom.js";
import { clamp } from "../lib/scales.js";

/** @import { Points } from "../state/points.js" */

const [MIN_RADIUS, MAX_RADIUS] = [3, 24]; // pixels

export class VoronoiCells {
  #layoutChanged = watcher();
  #image = new ImageData(1, 1);
  /** Each point's pixels are a linked list, which starts here and ends with −1. */
  #firstPixel = new Int32Array();
  #nextPixel = new Int32Array();
  /** The colour that each point's cell has in `#image`. */
  #colours = new Uint32Array();

  /**
   * @param {import("./pen.js").Pen} pen @param {Points} points
   * @param {(index: number) => number} getColour  a point's colour, from `packColour`
   */
  draw(pen, points, getColour) {
    const { camera } = pen;
    if (this.#layoutChanged(points, points.version, camera, camera.version))
      this.#assignPixels(camera, points);
    const { data, width, height } = this.#image;
    const [pixels, colours, next] = [new Uint32Array(data.buffer), this.#colours, this.#nextPixel];
    for (let index = 0; index < points.n; index++) {
      const colour = getColour(index);
      if (colour === colours[index]) continue;
      colours[index] = colour;
      for (let pixel = this.#firstPixel[index]; pixel >= 0; pixel = next[pixel])
        pixels[pixel] = colour;
    }
    const { left, top } = camera.area;
    pen.paste(this.#image, { left, top, right: left + width, bottom: top + height });
  }

  /** Give each pixel to the nearest point in range. Of coincident points, the last is on top.
   * @param {import("./camera.js").Camera} camera @param {Points} points */
  #assignPixels(camera, { u, v, n }) {
    const { left, top, right, bottom } = camera.area;
    const [width, height] = [right - left, bottom - top].map((side) =>
      Math.max(Math.ceil(side), 1),
    );
    const radius = clamp(1.2 * Math.sqrt((width * height) / n), MIN_RADIUS, MAX_RADIUS);
    const owners = new Int32Array(width * height).fill(-1);
    const squaredDistances = new Float32Array(width * height).fill(radius ** 2);
    for (let index = 0; index < n; index++) {
      // Relative to pixel centres.
      const x = camera.x(u[index]) - left - 0.5;
      const y = camera.y(v[index]) - top - 0.5;
      const lastColumn = Math.min(x + radius, width - 1);
      const lastRow = Math.min(y + radius, height - 1);
      for (let row = Math.max(Math.ceil(y - radius), 0); row <= lastRow; row++) {
        for (let column = Math.max(Math.ceil(x - radius), 0); column <= lastColumn; column++) {
          const pixel = row * width + column;
          const squared = Math.fround((column - x) * (column - x) + (row - y) * (row - y));
          if (squared > squaredDistances[pixel]) continue;
          squaredDistances[pixel] = squared;
          owners[pixel] = index;
        }
      }
    }
    const [first, next] = [new Int32Array(n).fill(-1), new Int32Array(owners.length)];
    for (let pixel = 0; pixel < owners.length; pixel++) {
      if (owners[pixel] < 0) continue;
      next[pixel] = first[owners[pixel]];
      first[owners[pixel]] = pixel;
    }
    [this.#firstPixel, this.#nextPixel] = [first, next];
    [this.#image, this.#colours] = [new ImageData(width, height), new Uint32Array(n)];
  }
}
