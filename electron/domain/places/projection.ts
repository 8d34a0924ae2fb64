export type LonLat = readonly number[]

const EARTH_KM = 6371
const radians = (degrees: number): number => (degrees * Math.PI) / 180

/** Albers's equal-area cone, on the parallels 2° S and 22° S and the meridian 54° W. Distances in Brazil are true within 4%. */
const [FIRST, SECOND, MERIDIAN] = [radians(-2), radians(-22), radians(-54)]
const CONE = (Math.sin(FIRST) + Math.sin(SECOND)) / 2
const C = Math.cos(FIRST) ** 2 + 2 * CONE * Math.sin(FIRST)

/** In km to the east and to the south, as a drawing's axes run. */
function project([longitude = 0, latitude = 0]: LonLat): [number, number] {
  const radius = (EARTH_KM * Math.sqrt(C - 2 * CONE * Math.sin(radians(latitude)))) / CONE
  const angle = CONE * (radians(longitude) - MERIDIAN)
  return [radius * Math.sin(angle), radius * Math.cos(angle)]
}

export interface MapFrame {
  width: number
  height: number
  kmPerPixel: number
  place(point: LonLat): [x: number, y: number]
}

/** The largest drawing, up to `side` pixels each way, that holds these points with a `margin` around them. */
export function frameOf(points: readonly LonLat[], side: number, margin: number): MapFrame {
  const projected = points.map(project)
  const extent = (axis: 0 | 1): [number, number] => {
    const values = projected.map((point) => point[axis])
    return [Math.min(...values), Math.max(...values)]
  }
  const [[west, east], [north, south]] = [extent(0), extent(1)]
  const kmPerPixel = Math.max(east - west, south - north, 0.1) / (side - 2 * margin)
  return {
    width: (east - west) / kmPerPixel + 2 * margin,
    height: (south - north) / kmPerPixel + 2 * margin,
    kmPerPixel,
    place(point) {
      const [x, y] = project(point)
      return [margin + (x - west) / kmPerPixel, margin + (y - north) / kmPerPixel]
    },
  }
}
