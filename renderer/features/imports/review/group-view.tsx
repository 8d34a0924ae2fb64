import { useRef, useState } from 'react'
import { answerQuestion, type Fix, type ProblemGroup } from '../../../../electron/domain/imports/review.ts'
import { call } from '../../../ui/call.ts'
import type { StepProps } from '../import-flow.ts'
import { FixBar } from './fix-bar.tsx'
import { ProblemGrid, type GridCursor } from './problem-grid.tsx'
import { useReviewCall } from './use-review-call.ts'

/** The rows that share one cause, under the means to fix the one at the cursor. */
export function GroupView({
  flow,
  state,
  file,
  group,
  headers,
}: StepProps & { group: ProblemGroup; headers: string[] }) {
  const grid = useRef<HTMLDivElement>(null)
  const [wanted, setCursor] = useState<GridCursor>({ index: 0, column: group.column })
  const cursor = { ...wanted, index: Math.min(wanted.index, group.count - 1) }
  const source = { fileId: file.id, group: group.id }
  const { report, mapping, work } = state
  // Reading them again as a comparison ends would disable the buttons under a person's click.
  const revision = report?.groups.includes(group) ? state.reportRevision : state.revision
  const checking = work?.task === 'check' || work?.task === 'open'

  const current = useReviewCall(
    ['imports.problems', revision, source, cursor.index],
    () => call('imports.problems', { ...source, offset: cursor.index, limit: 1 }),
    !checking,
  )
  const problem = current.data?.[0]

  function onFix(fix: Fix): void {
    flow.fix(fix)
    setCursor({ index: cursor.index, column: group.column })
    grid.current?.focus()
  }

  function onFixedValue(field: string, value: string): void {
    if (mapping)
      void flow.review({
        mapping: answerQuestion(mapping, { kind: 'fixed', sheet: group.sheet, field, text: '' }, value),
      })
  }

  return (
    <>
      <FixBar
        key={`${problem?.row}:${cursor.column}:${problem?.cells[cursor.column ?? -1]}`}
        source={source}
        revision={revision}
        group={group}
        problem={problem}
        column={cursor.column}
        header={headers[cursor.column ?? -1]}
        stale={checking || current.isPlaceholderData}
        onFix={onFix}
        onFixedValue={onFixedValue}
      />
      <ProblemGrid
        ref={grid}
        source={source}
        revision={revision}
        paused={checking}
        group={group}
        headers={headers}
        cursor={cursor}
        onMove={setCursor}
      />
    </>
  )
}
