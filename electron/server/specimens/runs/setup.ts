import { sharesChannel } from '../../../domain/runs/dyes.ts'
import { CONTROL_CODES, FORMAT_LABELS, GRIDS, holdsSubject } from '../../../domain/runs/layout.ts'
import { cfxSetup, quantStudioSetup, type SetupWell } from '../../../sheets/plate/setup.ts'
import { sendDownload } from '../../platform/http/download.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import type { CallTo } from '../../store/calls/routes.ts'
import { findRun, presentRun, runNotFound } from './read.ts'

/** Wells are named by their labels' codes, which the instrument's export then gives back to be checked. */
export async function sendSetup({ ctx: { db }, actor, params, query, reply }: CallTo<'runs.setup'>) {
  const row = await findRun(db.read, actor, params.uuid)
  if (!row) throw runNotFound()
  const { name, format, rules, wells, subjects } = await presentRun(db.read, actor, row)
  if (!GRIDS[format].lettered)
    throw badRequest(`Só uma placa tem arquivo de montagem. Esta corrida é: ${FORMAT_LABELS[format]}.`)
  const isCfx = query.instrument === 'cfx'
  const targets = isCfx ? rules.targets.filter((target) => target.name === query.target) : rules.targets
  if (targets.length === 0)
    throw invalid({ target: ['Escolha um alvo do ensaio: o CFX recebe um arquivo por canal.'] })
  const codes = new Map(subjects.map(({ uuid, code }) => [uuid, code]))
  const lines = wells.flatMap((each): SetupWell[] => {
    if (each.kind === 'other') return []
    const sample = holdsSubject(each) ? (codes.get(each.uuid) ?? '') : CONTROL_CODES[each.kind]
    const task = each.kind === 'negative' || each.kind === 'positive' ? each.kind : 'unknown'
    // A plan does not say which of a tube's wells has which of two FAM targets: that is set in the instrument.
    const known = targets.filter(
      (target) =>
        !sharesChannel(target, rules.targets) || (!holdsSubject(each) && each.target === target.name),
    )
    const held = known.length > 0 ? known : [{ name: null, dye: null }]
    return held.map(({ name: target, dye }) => ({ well: each.well, sample, target, dye, task }))
  })
  const text = isCfx ? cfxSetup(lines) : quantStudioSetup(lines, GRIDS[format].columns)
  return sendDownload(
    reply,
    `${name}.${isCfx ? 'csv' : 'txt'}`,
    'text/plain; charset=utf-8',
    Buffer.from(text),
  )
}
