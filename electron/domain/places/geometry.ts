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

/** By the even-odd rule, so a hole (the Federal District in Goiás) is outside. */
export function isInside(rings: readonly Ring[], latitude: number, longitude: number): boolean {
  let inside = false
  for (const ring of rings) {
    for (let index = 1; index < ring.length; index++) {
      const y1 = ring[index - 1]?.[1] ?? 0
      const y2 = ring[index]?.[1] ?? 0
      if (y1 > latitude === y2 > latitude) continue
      const x1 = ring[index - 1]?.[0] ?? 0
      const x2 = ring[index]?.[0] ?? 0
      if (longitude < x1 + ((x2 - x1) * (latitude - y1)) / (y2 - y1)) inside = !inside
    }
  }
  return inside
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
