import type { Kysely } from 'kysely'
import type { Laboratory, LaboratoryFilter, LaboratoryOptions } from '../../../domain/laboratories/schemas.ts'
import { fold } from '../../../domain/text.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { fromRow, type Stored } from '../../store/rows/rows.ts'
import { findEntity } from '../../store/rows/look-up.ts'
import { notFound } from '../../platform/http/errors.ts'

export type StoredLaboratory = Stored<'laboratory'>

const OFFERS = ['hospedeiro', 'amostra', 'patogeno'] as const

/** A network has tens or hundreds of laboratories, so they are read whole and filtered here. */
export async function allLaboratories(db: Kysely<Tables>): Promise<StoredLaboratory[]> {
  const rows = await db.selectFrom('laboratories').selectAll().orderBy('name_key').execute()
  return rows.map((row) => fromRow('laboratory', row))
}

export async function requireLaboratory(db: Kysely<Tables>, id: number): Promise<StoredLaboratory> {
  const laboratory = await findEntity(db, 'laboratory', id)
  if (!laboratory) throw notFound(`Laboratório ${id} não encontrado`)
  return laboratory
}

export function matches(laboratory: StoredLaboratory, filter: LaboratoryFilter): boolean {
  const text = fold(`${laboratory.laboratorio} ${laboratory.contato1 ?? ''}`)
  return (
    fold(filter.search ?? '')
      .split(' ')
      .every((word) => text.includes(word)) &&
    OFFERS.every((offer) => {
      const wanted = fold(filter[offer] ?? '')
      return !wanted || laboratory[offer]?.some((name) => fold(name) === wanted)
    })
  )
}

/** Only what some laboratory offers, each in one spelling. */
export function filterOptions(laboratories: StoredLaboratory[]): LaboratoryOptions {
  function optionsOf(offer: (typeof OFFERS)[number]) {
    const names = laboratories.flatMap((laboratory) => laboratory[offer] ?? [])
    return [...new Map(names.reverse().map((name) => [fold(name), name])).values()]
      .sort((a, b) => a.localeCompare(b, 'pt-BR'))
      .map((name) => ({ value: name, label: name }))
  }
  return {
    hospedeiros: optionsOf('hospedeiro'),
    tipos_amostra: optionsOf('amostra'),
    patogenos: optionsOf('patogeno'),
  }
}

/** Notes and extra values stay out: this goes to visitors. */
export function presentLaboratory(laboratory: StoredLaboratory): Laboratory {
  const { id, laboratorio, contato1, contato2, state_province, municipality } = laboratory
  return {
    id,
    laboratorio: laboratorio ?? '',
    contato1,
    contato2,
    state_province,
    municipality,
    hospedeiro_display: laboratory.hospedeiro?.join(', ') ?? '',
    amostra_display: laboratory.amostra?.join(', ') ?? '',
    patogeno_display: laboratory.patogeno?.join(', ') ?? '',
  }
}
