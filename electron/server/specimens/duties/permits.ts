import {
  type Permit,
  PERMIT_KINDS,
  type PermitForm,
  type PermitKind,
  permitName,
  permitSchema,
} from '../../../domain/duties/permits.ts'
import { formatDate, parseDate } from '../../../domain/parse/date.ts'
import { squash } from '../../../domain/text.ts'
import { invalid, notFound } from '../../platform/http/errors.ts'
import { insertEntity, updateEntity } from '../../store/changes/apply.ts'
import { requireVersion, wireContext } from '../../store/changes/input.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { type Db, liveHosts, liveSamples } from '../../store/visibility/find.ts'
import { remindOfPermits } from './reminders.ts'

export function permitsOf(db: Db, actor: Actor) {
  return db.selectFrom('permits').selectAll().where('created_by_id', 'in', actor.ownerIds)
}

export async function requirePermit(db: Db, actor: Actor, uuid: string): Promise<Permit> {
  const permit = await permitsOf(db, actor).where('uuid', '=', uuid).executeTakeFirst()
  if (!permit) throw notFound('Licença não encontrada.')
  return permitSchema.parse(permit)
}

/** A whole date, which may lie ahead. */
export function readWholeDate(field: string, typed: string): string {
  const date = parseDate(typed, { today: '2999-12-31' })
  if (!date.ok) throw invalid({ [field]: [date.message] })
  if (date.value.length < 10) throw invalid({ [field]: ['Informe dia, mês e ano.'] })
  return date.value
}

/** Next year in two digits is refused too, and not taken for the last century. */
export async function readPastDate(db: Db, field: string, typed: string): Promise<string> {
  const date = readWholeDate(field, typed)
  if (date > ((await wireContext(db)).today ?? date))
    throw invalid({ [field]: [`A data ${formatDate(date)} está no futuro. Confira o ano.`] })
  return date
}

/** "12.345-1" and "12345-1" are one number, as in the records' filter. */
function keyOf({ kind, number }: Pick<Permit, 'kind' | 'number'>): string {
  return `${kind} ${squash(number)}`
}

export async function savePermit(
  writer: Writer,
  actor: Actor,
  { version, ...form }: PermitForm,
  stored?: Permit,
): Promise<Permit> {
  if (stored) await requireVersion(version, stored, () => stored)
  if (!squash(form.number)) throw invalid({ number: ['O número deve ter letras ou algarismos.'] })
  const issued_date = await readPastDate(writer.db, 'issued_date', form.issued_date)
  const expiry_date = form.expiry_date && readWholeDate('expiry_date', form.expiry_date)
  if (expiry_date && expiry_date <= issued_date)
    throw invalid({ expiry_date: ['A validade deve ser posterior à emissão.'] })
  const others = await permitsOf(writer.db, actor)
    .where('uuid', '<>', stored?.uuid ?? '')
    .execute()
  const twin = others.find((other) => keyOf(other) === keyOf(form))
  // A transfer or a new group may bring two of one number together, and each can still be changed.
  if (twin && (!stored || keyOf(stored) !== keyOf(form)))
    throw invalid({ number: [`A licença ${permitName(twin)} já está cadastrada.`] })
  const values = { ...form, issued_date, expiry_date }
  const saved = await (stored
    ? updateEntity(writer, 'permit', stored, values)
    : insertEntity(writer, 'permit', values))
  await remindOfPermits(writer)
  return permitSchema.parse(saved)
}

/** The numbers of one kind on the person's hosts and samples, each spelling with how many captures have it. */
async function typedNumbers(db: Db, actor: Actor, kind: PermitKind) {
  const ofHosts = await liveHosts(db)
    .select(({ fn }) => [`${kind} as number`, fn.countAll().as('captures')])
    .where('owner_id', 'in', actor.ownerIds)
    .where('origin_lab', 'is', null)
    .groupBy(kind)
    .execute()
  const ofSamples = await liveSamples(db)
    .select([`samples.${kind} as number`, `hosts.${kind} as of_host`])
    .select(({ fn }) => fn.count('hosts.id').distinct().as('captures'))
    .where('owner_id', 'in', actor.ownerIds)
    .where('samples.origin_lab', 'is', null)
    .where(`samples.${kind}`, 'is not', null)
    .groupBy([`samples.${kind}`, `hosts.${kind}`])
    .execute()
  return [
    ...ofHosts,
    ...ofSamples.filter(({ number, of_host }) => squash(number ?? '') !== squash(of_host ?? '')),
  ]
    .flatMap(({ number, captures }) =>
      number && squash(number) ? { kind, number, captures: Number(captures) } : [],
    )
    .sort((a, b) => b.captures - a.captures || a.number.localeCompare(b.number))
}

export async function listPermits(db: Db, actor: Actor) {
  const typed = new Map<string, { kind: PermitKind; number: string; captures: number }>()
  for (const kind of Object.keys(PERMIT_KINDS) as PermitKind[])
    for (const spelling of await typedNumbers(db, actor, kind)) {
      const commoner = typed.get(keyOf(spelling))
      if (commoner) commoner.captures += spelling.captures
      else typed.set(keyOf(spelling), spelling)
    }
  const permits = await permitsOf(db, actor).orderBy('issued_date', 'desc').orderBy('id').execute()
  const registered = new Set(permits.map(keyOf))
  return {
    results: permits.map((permit) => ({
      ...permitSchema.parse(permit),
      captures: typed.get(keyOf(permit))?.captures ?? 0,
    })),
    unregistered: [...typed.values()].filter((number) => !registered.has(keyOf(number))),
  }
}
