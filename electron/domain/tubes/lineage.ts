interface Relative {
  tube_id: string | null
  derived_from: string | null
}

/** A sample's tubes, each followed by those made from it, with how many sources lie above it. */
export function inLineage<T extends Relative>(tubes: readonly T[]): { tube: T; depth: number }[] {
  const depths = new Map<T, number>()
  function visit(tube: T, depth: number): void {
    if (depths.has(tube)) return
    depths.set(tube, depth)
    for (const other of tubes)
      if (tube.tube_id && other.derived_from === tube.tube_id) visit(other, depth + 1)
  }
  // The second turn takes those whose source is not among these tubes.
  for (const tube of [...tubes.filter(({ derived_from }) => !derived_from), ...tubes]) visit(tube, 0)
  return Array.from(depths, ([tube, depth]) => ({ tube, depth }))
}
