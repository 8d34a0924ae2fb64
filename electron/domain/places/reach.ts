import { distanceKm } from './geometry.ts'
import { findMunicipality } from './municipalities.ts'
import { isOnIsland } from './outlines.ts'
import { municipalityPoint } from './points.ts'
import type { Uf } from './states.ts'

// Model-compiled and generous: how many km from its seat a municipality's land may lie.

const USUAL_REACH = 100
const REACH_BY_UF: Partial<Record<Uf, number>> = {
  AC: 250,
  AM: 300,
  AP: 250,
  BA: 150,
  GO: 150,
  MA: 150,
  MG: 150,
  MS: 200,
  MT: 250,
  PA: 200,
  PI: 150,
  RO: 200,
  RR: 250,
  RS: 150,
  TO: 200,
}
export const VAST_MUNICIPALITIES: Partial<Record<Uf, Record<string, number>>> = {
  AC: { Feijó: 300, 'Sena Madureira': 350 },
  AM: {
    Apuí: 400,
    'Atalaia do Norte': 550,
    Barcelos: 450,
    Borba: 400,
    Japurá: 450,
    Jutaí: 550,
    Lábrea: 450,
    Manicoré: 400,
    Maués: 500,
    Nhamundá: 450,
    'Novo Airão': 350,
    'Novo Aripuanã': 450,
    Pauini: 350,
    'Santa Isabel do Rio Negro': 350,
    'São Gabriel da Cachoeira': 450,
    Tapauá: 600,
    Tefé: 350,
    Urucará: 450,
  },
  AP: { 'Laranjal do Jari': 500, Oiapoque: 300 },
  BA: { Correntina: 200, 'Formosa do Rio Preto': 200, Jaborandi: 250, 'São Desidério': 200 },
  MA: { 'Alto Parnaíba': 200, Balsas: 250, 'Centro Novo do Maranhão': 250 },
  MS: { Aquidauana: 250, Corumbá: 300 },
  MT: { Apiacás: 350, Colniza: 300 },
  PA: {
    Alenquer: 350,
    Almeirim: 550,
    Altamira: 800,
    Itaituba: 450,
    Jacareacanga: 450,
    Marabá: 300,
    'Monte Alegre': 300,
    'Novo Progresso': 300,
    Óbidos: 550,
    Oriximiná: 550,
    'Ourilândia do Norte': 250,
    Parauapebas: 250,
    Portel: 300,
    'São Félix do Xingu': 400,
  },
  RO: { 'Guajará-Mirim': 250, 'Porto Velho': 400 },
  RR: { 'Alto Alegre': 350, Amajari: 400, Caracaraí: 400, Iracema: 300, Rorainópolis: 350 },
}

/** A pt-BR warning when the point is too far from the seat to be in the municipality; null otherwise. */
export function checkPointNearSeat(
  uf: string,
  municipality: string,
  latitude: number,
  longitude: number,
): string | null {
  const seat = municipalityPoint(uf, municipality)
  const km = seat ? distanceKm(latitude, longitude, seat.latitude, seat.longitude) : 0
  const place = km > USUAL_REACH && findMunicipality(uf, municipality)
  if (!place) return null
  const reach = VAST_MUNICIPALITIES[place.uf]?.[place.name] ?? REACH_BY_UF[place.uf] ?? USUAL_REACH
  // Trindade belongs to Vitória, over 1,100 km away.
  if (km <= reach || isOnIsland(place.uf, latitude, longitude)) return null
  return `O ponto fica a cerca de ${Math.round(km / 10) * 10} km da sede de ${place.name}. Confira o município e as coordenadas.`
}
