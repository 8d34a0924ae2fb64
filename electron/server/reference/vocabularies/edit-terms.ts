import type { Kysely } from 'kysely'
import { ENTITY_NAMES, fieldEntries } from '../../../domain/catalogue/entities.ts'
import { buildVocabularies, findTerm, type VocabularyName } from '../../../domain/catalogue/vocabularies.ts'
import { fold } from '../../../domain/text.ts'
import { newTermSchema, type StoredTerm, type TermChange } from '../../../domain/vocabularies/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { TABLE_OF } from '../../store/rows/rows.ts'
import { anyTable } from '../../store/rows/look-up.ts'
import { conflict, invalid, notFound } from '../../platform/http/errors.ts'
import { addedTerms } from '../../store/rows/vocabularies.ts'
import type { Tx } from '../../platform/db/store.ts'
import { changeTerms } from '../../store/list/terms.ts'

/** Two terms that a spreadsheet cell could not tell apart must not both exist. */
async function requireDistinct(db: Kysely<Tables>, vocabulary: VocabularyName, label: string, id?: number) {
  const others = (await addedTerms(db)).filter((term) => term.id !== id)
  const twin = findTerm(buildVocabularies(others)[vocabulary], label)
  if (twin) throw invalid({ label: [`Este termo já existe nesta lista, como "${twin.label}".`] })
}

async function requireTerm(
  db: Kysely<Tables>,
  id: number,
): Promise<StoredTerm & { vocabulary: VocabularyName }> {
  const term = await db.selectFrom('vocabulary_terms').selectAll().where('id', '=', id).executeTakeFirst()
  if (!term) throw notFound('Termo não encontrado.')
  return { ...term, vocabulary: newTermSchema.shape.vocabulary.parse(term.vocabulary) }
}

async function isInUse(db: Kysely<Tables>, { vocabulary, code }: StoredTerm): Promise<boolean> {
  for (const entity of ENTITY_NAMES) {
    const columns = fieldEntries(entity).filter(([, field]) => field.vocabulary === vocabulary)
    if (columns.length === 0) continue
    const row = await anyTable(db)
      .selectFrom(TABLE_OF[entity] as string)
      .select('id')
      .where((eb) => eb.or(columns.map(([name]) => eb(name, '=', code))))
      .limit(1)
      .executeTakeFirst()
    if (row) return true
  }
  return false
}

function requireTechnique(vocabulary: VocabularyName, detection: TermChange['detection']): void {
  if (detection && vocabulary !== 'technique')
    throw invalid({ detection: ['Só um tipo de diagnóstico é detecção direta ou sorologia.'] })
}

/** The code comes from the label, so that two installations which add the same term agree on it. */
export async function addTerm(
  db: Kysely<Tables>,
  vocabulary: VocabularyName,
  label: string,
  detection?: TermChange['detection'],
): Promise<StoredTerm> {
  requireTechnique(vocabulary, detection)
  const code = fold(label)
    .replace(/[^\p{L}\p{N}?+<>]+/gu, '_')
    .replace(/^_|_$/g, '')
  for (const name of [label, code]) await requireDistinct(db, vocabulary, name)
  return db
    .insertInto('vocabulary_terms')
    .values({ vocabulary, code, label, detection })
    .returningAll()
    .executeTakeFirstOrThrow()
}

/** The code stays, so records that hold it show the new label. */
export async function renameTerm(tx: Tx, id: number, change: TermChange): Promise<StoredTerm> {
  const { db } = tx
  const { vocabulary } = await requireTerm(db, id)
  requireTechnique(vocabulary, change.detection)
  await requireDistinct(db, vocabulary, change.label, id)
  await changeTerms(tx, () => db.updateTable('vocabulary_terms').set(change).where('id', '=', id).execute())
  return requireTerm(db, id)
}

export async function removeTerm(db: Kysely<Tables>, id: number): Promise<void> {
  const term = await requireTerm(db, id)
  if (await isInUse(db, term)) {
    throw conflict(
      `"${term.label}" é usado em registros e não pode ser excluído. Você pode renomeá-lo.`,
      'term_in_use',
    )
  }
  await db.deleteFrom('vocabulary_terms').where('id', '=', id).execute()
}
