import type { FeatureCollection, MultiPolygon } from 'geojson'
import { distanceKm, distanceToEdgeKm, insideTest } from './geometry.ts'
import generated from './outlines.generated.json' with { type: 'json' }
import { findState, STATES, type State, type Uf } from './states.ts'

const POLYGONS: Record<Uf, number[][][][]> = generated

/** The 27 UFs at 1:50 million (Natural Earth, public domain), without offshore islands. */
export const UF_OUTLINES: FeatureCollection<MultiPolygon, { uf: Uf; name: string }> = {
  type: 'FeatureCollection',
  features: STATES.map(({ uf, name }) => ({
    type: 'Feature',
    properties: { uf, name },
    geometry: { type: 'MultiPolygon', coordinates: POLYGONS[uf] },
  })),
}

const TOLERANCE_KM = 10

/** Land that the outlines leave out, as model-compiled circles: latitude, longitude and radius in km. */
const ISLANDS: Partial<Record<Uf, [number, number, number][]>> = {
  AP: [[0.9, -50.0, 25]], // Bailique
  BA: [[-17.96, -38.7, 10]], // Abrolhos
  ES: [
    [-20.51, -29.32, 5], // Trindade
    [-20.48, -28.85, 5], // Martim Vaz
  ],
  MA: [[-1.33, -44.88, 15]], // Maiaú and Lençóis
  PE: [
    [-3.85, -32.42, 10], // Fernando de Noronha
    [0.92, -29.35, 2], // São Pedro e São Paulo
  ],
  PR: [
    [-25.74, -48.37, 2], // Currais
    [-25.53, -48.32, 8], // Ilha do Mel
  ],
  RJ: [
    [-22.41, -41.7, 3], // Santana
    [-22.77, -41.79, 2], // Âncora
    [-23.07, -43.19, 5], // Cagarras and Redonda
    [-22.99, -41.98, 4], // Cabo Frio
  ],
  RN: [[-3.86, -33.81, 4]], // Atol das Rocas
  SC: [
    [-27.25, -48.37, 8], // Arvoredo
    [-27.85, -48.43, 2], // Moleques do Sul
  ],
  SP: [
    [-24.1, -45.69, 5], // Alcatrazes
    [-24.49, -46.68, 2], // Queimada Grande
    [-24.38, -46.81, 2], // Queimada Pequena
    [-24.32, -46.18, 3], // Laje de Santos
    [-23.78, -45.08, 10], // Búzios and Vitória
    [-25.27, -47.96, 2], // Castilho
  ],
}

const RINGS = new Map(STATES.map(({ uf }) => [uf, POLYGONS[uf].flat()]))

const insideTests = new Map<Uf, ReturnType<typeof insideTest>>()

function isInside(uf: Uf, latitude: number, longitude: number): boolean {
  let test = insideTests.get(uf)
  if (!test) insideTests.set(uf, (test = insideTest(RINGS.get(uf) ?? [])))
  return test(latitude, longitude)
}

/** Zero inside the UF. */
function kmOutside(uf: Uf, latitude: number, longitude: number): number {
  if (isInside(uf, latitude, longitude)) return 0
  let least = distanceToEdgeKm(RINGS.get(uf) ?? [], latitude, longitude)
  for (const [islandLatitude, islandLongitude, radius] of ISLANDS[uf] ?? []) {
    least = Math.min(
      least,
      Math.max(0, distanceKm(latitude, longitude, islandLatitude, islandLongitude) - radius),
    )
  }
  return least
}

export function isOnIsland(uf: Uf, latitude: number, longitude: number): boolean {
  return (
    !isInside(uf, latitude, longitude) &&
    (ISLANDS[uf] ?? []).some(
      ([y, x, radius]) => distanceKm(latitude, longitude, y, x) <= radius + TOLERANCE_KM,
    )
  )
}

const decimal = (degrees: number) => String(Number(degrees.toFixed(6))).replace('.', ',')

function likelyCause(state: State, latitude: number, longitude: number): string {
  if (latitude === 0 && longitude === 0)
    return 'Se as coordenadas são desconhecidas, deixe-as em branco em vez de usar 0.'
  const wrongSign = (degrees: number) =>
    degrees > 0 ? 'Parece faltar o sinal negativo' : 'Parece sobrar o sinal negativo'
  const swapped = 'Latitude e longitude parecem trocadas'
  const repairs: [string, number, number][] = [
    [`${wrongSign(latitude)} na latitude`, -latitude, longitude],
    [`${wrongSign(longitude)} na longitude`, latitude, -longitude],
    ['Os sinais da latitude e da longitude parecem invertidos', -latitude, -longitude],
    [swapped, longitude, latitude],
    [`${swapped} e com sinal errado`, -longitude, -latitude],
    [`${swapped} e com sinal errado`, longitude, -latitude],
    [`${swapped} e com sinal errado`, -longitude, latitude],
  ]
  const repair = repairs.find(([, y, x]) => Math.abs(y) <= 90 && kmOutside(state.uf, y, x) <= TOLERANCE_KM)
  if (repair)
    return `${repair[0]}: o ponto seria latitude ${decimal(repair[1])}, longitude ${decimal(repair[2])}.`
  const other = STATES.find(({ uf }) => isInside(uf, latitude, longitude))
  return `${other ? `Ele parece ficar em ${other.uf}. ` : ''}Confira a UF e as coordenadas.`
}

/** A pt-BR warning with the likely cause when the point is over 10 km outside the UF; null when it is not, or cannot be judged. */
export function checkPointInUf(uf: string, latitude: number, longitude: number): string | null {
  const state = findState(uf)
  if (!state || !(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) return null
  const km = kmOutside(state.uf, latitude, longitude)
  if (km <= TOLERANCE_KM) return null
  // The flat-earth distance means little across continents.
  const distance = km > 1000 ? 'mais de 1.000' : `cerca de ${Math.round(km)}`
  return `O ponto fica ${distance} km fora de ${state.uf}. ${likelyCause(state, latitude, longitude)}`
}
