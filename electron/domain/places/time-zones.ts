import { BRASILIA } from '../parse/utc-stamp.ts'
import { findMunicipality } from './municipalities.ts'
import { findState, type Uf } from './states.ts'

/** The UFs whose clocks differ from Brasília's, or did while it had summer time. */
const ZONES: Partial<Record<Uf, string>> = {
  AC: 'Rio_Branco',
  AL: 'Maceio',
  AM: 'Manaus',
  AP: 'Belem',
  BA: 'Bahia',
  CE: 'Fortaleza',
  MA: 'Fortaleza',
  MS: 'Campo_Grande',
  MT: 'Cuiaba',
  PA: 'Belem',
  PB: 'Fortaleza',
  PE: 'Recife',
  PI: 'Fortaleza',
  RN: 'Fortaleza',
  RO: 'Porto_Velho',
  RR: 'Boa_Vista',
  SE: 'Maceio',
  TO: 'Araguaina',
}

/** Model-compiled: the seats in western Amazonas that keep Acre's time. */
const WESTERN_AMAZONAS =
  /^(?:Atalaia do Norte|Benjamin Constant|Boca do Acre|Eirunepé|Envira|Guajará|Ipixuna|Itamarati|Pauini|Tabatinga)$/

/** The IANA time zone of a place; Brasília's where the UF is unknown. */
export function timeZoneOf(ufText: string, municipality: string): string {
  const uf = findState(ufText)?.uf
  const name = (uf && findMunicipality(uf, municipality)?.name) ?? ''
  if (name === 'Fernando de Noronha') return 'America/Noronha'
  if (uf === 'AM' && WESTERN_AMAZONAS.test(name)) return 'America/Eirunepe'
  return uf && ZONES[uf] ? `America/${ZONES[uf]}` : BRASILIA
}
