import { Fragment, type KeyboardEvent } from 'react'
import { FINDING_LABELS, type FindingKind } from '../../../electron/domain/storage/inventory.ts'
import { positionsOf, ROW_LETTERS } from '../../../electron/domain/tubes/grid.ts'
import type { BoxContents, Tube } from '../../../electron/domain/tubes/schemas.ts'
import classes from './tubes.module.css'

interface Props {
  contents: BoxContents
  selected: string | null
  onSelect(position: string): void
  cellHeight: number
  /** What an inventory found at each position. */
  marks?: ReadonlyMap<string | null, FindingKind>
}

/** The lab's own name for the animal, over the sample's and the aliquot's numbers. */
function captionOf({ code, host_code }: Tube): string[] {
  const [, host, sample, aliquot] = /(\d+)-Sample-(\d+)(?:-\w{4})?-A(\d+)/.exec(code) ?? []
  return [host_code ?? host ?? code, sample ? `${sample}-A${aliquot}` : '']
}

/** One stop for Tab; the arrow keys move within it. */
export function BoxGrid({ contents: { box, tubes }, selected, onSelect, cellHeight, marks }: Props) {
  const positions = positionsOf(box)
  const tubeAt = new Map(tubes.map((tube) => [tube.box_position, tube]))
  const stop = selected && positions.includes(selected) ? selected : 'A1'

  function onKeyDown(event: KeyboardEvent<HTMLDivElement>): void {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -box.columns, ArrowDown: box.columns }[event.key]
    if (!step) return
    event.preventDefault()
    const index = positions.indexOf(stop) + step
    const next = positions[index]
    if (!next) return
    onSelect(next)
    event.currentTarget.querySelectorAll('button')[index]?.focus()
  }

  return (
    <div
      role="group"
      aria-label={`Posições da caixa ${box.box}`}
      className={classes.grid}
      onKeyDown={onKeyDown}
      style={{
        gridTemplateColumns: `16px repeat(${box.columns}, minmax(38px, 84px))`,
        ...{ '--cell-height': `${cellHeight}px` },
      }}
    >
      {Array.from({ length: box.columns + 1 }, (_, column) => (
        <span key={column} className={classes.axis} aria-hidden>
          {column || ''}
        </span>
      ))}
      {positions.map((position, index) => {
        const tube = tubeAt.get(position)
        const mark = marks?.get(position)
        return (
          <Fragment key={position}>
            {index % box.columns === 0 && (
              <span className={classes.axis} aria-hidden>
                {ROW_LETTERS[index / box.columns]}
              </span>
            )}
            <button
              type="button"
              className={classes.cell}
              data-holds={tube && (tube.is_owner && !marks ? 'own' : 'other')}
              data-mark={mark}
              tabIndex={position === stop ? 0 : -1}
              aria-label={`${position}: ${tube?.code ?? 'livre'}${mark ? `, ${FINDING_LABELS[mark].toLowerCase()}` : ''}`}
              aria-pressed={position === selected}
              title={tube && `${tube.code}\n${tube.scientific_name}`}
              onClick={() => onSelect(position)}
            >
              {tube ? captionOf(tube).map((line, at) => <span key={at}>{line}</span>) : position}
            </button>
          </Fragment>
        )
      })}
    </div>
  )
}
