import { findMunicipality } from './municipalities.ts'
import generated from './points.generated.json' with { type: 'json' }

export interface Point {
  latitude: number
  longitude: number
}

const POINTS: Record<string, number[]> = generated

/** Roughly where the municipality's seat is (GeoNames, CC BY 4.0): good for a map, never for a record's coordinates. */
export function municipalityPoint(uf: string, name: string): Point | null {
  const place = findMunicipality(uf, name)
  const [latitude, longitude] = (place && POINTS[place.code]) ?? []
  return latitude === undefined || longitude === undefined ? null : { latitude, longitude }
}
