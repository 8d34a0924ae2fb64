import {
  type Assay,
  ASSAY_TEST_FIELDS,
  assayProblems,
  type AssayRules,
  assayRulesSchema,
  type Target,
} from '../../../domain/runs/assay.ts'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { ParseContext } from '../../../domain/catalogue/parse-field.ts'
import { today } from '../../../domain/parse/date.ts'
import { fold } from '../../../domain/text.ts'
import { invalid, notFound } from '../../platform/http/errors.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { deleteEntity, insertEntity, updateEntity } from '../../store/changes/apply.ts'
import { checkValues, requireVersion, wireContext } from '../../store/changes/input.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { pick } from '../../store/rows/rows.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'

export function readRules(json: string): AssayRules {
  return assayRulesSchema.parse(JSON.parse(json))
}

function present({ uuid, version, rules }: { uuid: string; version: number; rules: string }): Assay {
  return { ...readRules(rules), uuid, version }
}

function assaysOf(db: Db, actor: Actor) {
  return db.selectFrom('assays').selectAll().where('created_by_id', 'in', actor.ownerIds)
}

export async function requireAssay(db: Db, actor: Actor, uuid: string) {
  const row = await assaysOf(db, actor).where('uuid', '=', uuid).executeTakeFirst()
  if (!row) throw notFound('Ensaio não encontrado. Alguém do seu grupo pode tê-lo excluído.')
  return row
}

/** What all the tests of one target have in common, checked as any diagnosis is. */
export function checkTest(rules: AssayRules, target: Target, date: string, context: ParseContext) {
  return checkValues(
    'diagnosis',
    {
      ...pick(rules.test, ASSAY_TEST_FIELDS),
      target_pathogen: target.category,
      patogeno_scientific_name: target.pathogen,
      gene: target.gene,
      event_date: date,
      sample_attribute: 'negativo',
    },
    context,
  )
}

const TARGET_FIELDS: Record<string, string> = {
  target_pathogen: 'category',
  patogeno_scientific_name: 'pathogen',
  gene: 'gene',
}

/** Drops what a form left behind in fields that it had stopped showing. */
function tidied(target: Target, { measure }: AssayRules): Target {
  const noRanges = { doubtful_ct: null, control_min_ct: null, control_max_ct: null }
  return {
    ...target,
    ...(target.internal_control && { ...noRanges, pathogen: null, category: null, gene: null }),
    ...(measure === 'visual' && { ...noRanges, positive_ct: null, dye: null }),
  }
}

/** The assay as it is stored. A release must never be the first to find a value missing. */
async function checked(db: Db, given: AssayRules, others: readonly { name: string }[]) {
  const rules = assayRulesSchema.parse({
    ...given,
    targets: given.targets.map((each) => tidied(each, given)),
  })
  const errors = assayProblems(rules)
  if (others.some(({ name }) => fold(name) === fold(rules.name)))
    errors.name = ['O seu grupo já tem um ensaio com este nome.']
  const context = await wireContext(db)
  let test: LooseValues = {}
  rules.targets.forEach((target, index) => {
    if (target.internal_control) return
    const { values, errors: refused } = checkTest(rules, target, today(), context)
    for (const [name, messages] of Object.entries(refused))
      errors[TARGET_FIELDS[name] ? `targets.${index}.${TARGET_FIELDS[name]}` : name] ??= messages
    target.category = String(values.target_pathogen)
    test = pick(values, ASSAY_TEST_FIELDS)
  })
  if (Object.keys(errors).length > 0) throw invalid(errors)
  return { name: rules.name, rules: JSON.stringify({ ...rules, test }) }
}

export async function createAssay(writer: Writer, actor: Actor, given: AssayRules): Promise<Assay> {
  const values = await checked(writer.db, given, await assaysOf(writer.db, actor).execute())
  return present(await insertEntity(writer, 'assay', values))
}

export const assayRoutes = {
  async 'assays.list'({ ctx, actor }) {
    const assays = (await assaysOf(ctx.db.read, actor).execute()).map(present)
    return { results: assays.sort((a, b) => a.name.localeCompare(b.name, 'pt-BR', { numeric: true })) }
  },

  'assays.create': ({ actor, body, write }) => write((writer) => createAssay(writer, actor, body)),

  'assays.update': ({ actor, params, body, write }) =>
    write(async (writer) => {
      const stored = await requireAssay(writer.db, actor, params.uuid)
      await requireVersion(body.version, stored, () => present(stored))
      // Two people who join one group may each bring an assay of one name, and must still be able to edit it.
      const others = fold(body.name) === fold(stored.name) ? [] : await assaysOf(writer.db, actor).execute()
      return present(await updateEntity(writer, 'assay', stored, await checked(writer.db, body, others)))
    }),

  'assays.delete': ({ actor, params, write }) =>
    write(async (writer) => deleteEntity(writer, 'assay', await requireAssay(writer.db, actor, params.uuid))),
} satisfies Routes
