import { formatDate } from '../parse/date.ts'
import { describeCutOffs } from './assay.ts'
import { CALL_LABELS, judgeRun, RESULT_LABELS, wellKey } from './calls.ts'
import { CONTROL_LABELS, holdsSubject } from './layout.ts'
import { type Run, RUN_STATES } from './schemas.ts'

const HEAD = [
  ...['Poço', 'Conteúdo', 'Animal', 'Alvo', 'Patógeno', 'Ct', 'Leitura do poço'],
  ...['Proposto para o tubo', 'Motivo', 'Resultado', 'Alterado por'],
]

/** A run for a spreadsheet: a row for each well and target, with its own reading and its tube's result. */
export function readingSheet(run: Run) {
  const { verdicts, callOf } = judgeRun(run)
  const subjects = new Map(run.subjects.map((each) => [each.uuid, each]))
  const results = new Map(verdicts.map((each) => [wellKey(each.subject, each.target.name), each]))
  const rows = run.wells.flatMap((well) =>
    run.rules.targets.flatMap(({ name, pathogen }) => {
      const read = callOf(well.well, name)
      if (!read) return []
      const { uuid = '', code = null, origin = null } = (holdsSubject(well) && subjects.get(well.uuid)) || {}
      const { proposed = null, result = null, reason, overrule } = results.get(wellKey(uuid, name)) ?? {}
      const held = holdsSubject(well) ? code : CONTROL_LABELS[well.kind]
      return [
        [
          ...[well.well, held, origin, name, pathogen, read.cq, CALL_LABELS[read.call]],
          ...[proposed && RESULT_LABELS[proposed], reason ?? read.reason, result && RESULT_LABELS[result]],
          overrule ? `${overrule.by}: ${overrule.reason}` : null,
        ],
      ]
    }),
  )
  const caption = [
    `Corrida ${run.name}, de ${formatDate(run.event_date ?? '')}`,
    RUN_STATES[run.state] + (run.released_by ? ` por ${run.released_by}` : ''),
    `Ensaio ${run.rules.name}`,
    ...run.rules.targets
      .filter(describeCutOffs)
      .map((target) => `${target.name}: ${describeCutOffs(target)}`),
  ]
  return { language: 'pt' as const, head: HEAD, rows, caption: `${caption.join('. ')}.` }
}
