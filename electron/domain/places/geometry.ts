/** `[longitude, latitude]`, as in GeoJSON. */
type Position = readonly number[]
type Ring = readonly Position[]

const KM_PER_DEGREE = 111.195

function kmPerDegreeOfLongitude(latitude: number): number {
  return KM_PER_DEGREE * Math.cos((latitude * Math.PI) / 180)
}

/** Flat-earth distance: within a percent over the tens of kilometres that matter here. */
export function distanceKm(
  latitude: number,
  longitude: number,
  toLatitude: number,
  toLongitude: number,
): number {
  return Math.hypot(
    (toLongitude - longitude) * kmPerDegreeOfLongitude(latitude),
    (toLatitude - latitude) * KM_PER_DEGREE,
  )
}

interface Edge {
  x1: number
  y1: number
  x2: number
  y2: number
}

function edgesOf(rings: readonly Ring[]): Edge[] {
  return rings.flatMap((ring) =>
    ring.slice(1).map(([x2 = 0, y2 = 0], index) => {
      const [x1 = 0, y1 = 0] = ring[index] ?? []
      return { x1, y1, x2, y2 }
    }),
  )
}

/**
 * By the even-odd rule, so a hole (the Federal District in Goiás) is outside. A point is tested only against the edges
 * that reach its degree of latitude.
 */
export function insideTest(rings: readonly Ring[]): (latitude: number, longitude: number) => boolean {
  const byDegree = new Map<number, Edge[]>()
  for (const edge of edgesOf(rings)) {
    const { y1, y2 } = edge
    for (let degree = Math.floor(Math.min(y1, y2)); degree <= Math.max(y1, y2); degree++) {
      const band = byDegree.get(degree)
      if (band) band.push(edge)
      else byDegree.set(degree, [edge])
    }
  }
  return (latitude, longitude) => {
    let inside = false
    for (const { x1, y1, x2, y2 } of byDegree.get(Math.floor(latitude)) ?? []) {
      if (y1 > latitude === y2 > latitude) continue
      if (longitude < x1 + ((x2 - x1) * (latitude - y1)) / (y2 - y1)) inside = !inside
    }
    return inside
  }
}

export function distanceToEdgeKm(rings: readonly Ring[], latitude: number, longitude: number): number {
  const scale = kmPerDegreeOfLongitude(latitude)
  let least = Infinity
  for (const ring of rings) {
    for (let index = 1; index < ring.length; index++) {
      const x = ((ring[index - 1]?.[0] ?? 0) - longitude) * scale
      const y = ((ring[index - 1]?.[1] ?? 0) - latitude) * KM_PER_DEGREE
      const dx = ((ring[index]?.[0] ?? 0) - longitude) * scale - x
      const dy = ((ring[index]?.[1] ?? 0) - latitude) * KM_PER_DEGREE - y
      const along = Math.max(0, Math.min(1, -(x * dx + y * dy) / (dx * dx + dy * dy || 1)))
      least = Math.min(least, (x + along * dx) ** 2 + (y + along * dy) ** 2)
    }
  }
  return Math.sqrt(least)
}
