import { UF_OUTLINES } from '../places/outlines.ts'
import type { Capture } from './schemas.ts'

export const MAP_SIZE = { width: 320, height: 220 }
export const MARK_RADIUS = 10
const MARGIN = 20

export interface MapMark {
  x: number
  y: number
  /** The number of its first capture, with a plus where later ones share the spot. */
  label: string
  numbers: number[]
  approximate: boolean
}

export interface CaptureMap {
  states: { uf: string; path: string; visited: boolean }[]
  marks: MapMark[]
  caption: string
}

type Position = readonly number[]

/** Fits the positions into the map. Over one or two states, narrowing the longitudes is projection enough. */
function projectionOf(positions: readonly Position[]) {
  const extent = (axis: number) => {
    const values = positions.map((position) => position[axis] ?? 0)
    const [least, most] = [Math.min(...values), Math.max(...values)]
    return { middle: (least + most) / 2, span: Math.max(most - least, 0.5) }
  }
  const [across, down] = [extent(0), extent(1)]
  const narrowing = Math.cos((down.middle * Math.PI) / 180)
  const scale = Math.min(
    (MAP_SIZE.width - 2 * MARGIN) / (across.span * narrowing),
    (MAP_SIZE.height - 2 * MARGIN) / down.span,
  )
  return ([longitude = 0, latitude = 0]: Position) => ({
    x: Number((MAP_SIZE.width / 2 + (longitude - across.middle) * narrowing * scale).toFixed(1)),
    y: Number((MAP_SIZE.height / 2 - (latitude - down.middle) * scale).toFixed(1)),
  })
}

/** The states in which the animal was caught, and a numbered mark for each place. Null when no capture has a point. */
export function captureMap(captures: readonly Capture[]): CaptureMap | null {
  const points = captures.flatMap(({ point }, index) => (point ? { ...point, number: index + 1 } : []))
  if (points.length === 0) return null
  const visited = UF_OUTLINES.features.filter(({ properties }) =>
    captures.some(({ host }) => host.state_province === properties.uf),
  )
  const project = projectionOf([
    ...visited.flatMap(({ geometry }) => geometry.coordinates.flat(2)),
    ...points.map(({ longitude, latitude }) => [longitude, latitude]),
  ])

  const marks: MapMark[] = []
  for (const { longitude, latitude, approximate, number } of points) {
    const { x, y } = project([longitude, latitude])
    const near = marks.find((mark) => Math.hypot(mark.x - x, mark.y - y) < 2 * MARK_RADIUS)
    if (!near) marks.push({ x, y, label: String(number), numbers: [number], approximate })
    else {
      near.numbers.push(number)
      near.label = `${near.numbers[0]}+`
      near.approximate ||= approximate
    }
  }

  const outline = (ring: Position[]) =>
    `M${ring
      .map(project)
      .map(({ x, y }) => `${x} ${y}`)
      .join('L')}Z`
  return {
    states: UF_OUTLINES.features.map((state) => ({
      uf: state.properties.uf,
      path: state.geometry.coordinates.flat().map(outline).join(''),
      visited: visited.includes(state),
    })),
    marks,
    caption: [
      visited.map(({ properties }) => properties.name).join(', '),
      ...marks.flatMap(({ label, numbers }) =>
        numbers.length > 1 ? `${label}: capturas ${numbers.join(', ')}` : [],
      ),
      marks.some((mark) => mark.approximate) && 'Tracejado: sem coordenadas, na sede do município (GeoNames)',
    ]
      .filter(Boolean)
      .join('. '),
  }
}
