/** Whether this page was opened by a link or a typed address, rather than by a reload or by Back. */
export function wasOpenedByLink() {
  const [entry] = performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming | undefined} */ (entry)?.type === "navigate";
}
