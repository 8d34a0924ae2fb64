import type { ReactNode } from 'react'
import type { LooseValues } from '../../../electron/domain/catalogue/entities.ts'
import type { Fields } from '../../../electron/domain/catalogue/field.ts'
import { formatField, labelWithUnit } from '../../../electron/domain/catalogue/format-field.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import classes from './records.module.css'

export function Facts({
  facts,
  inline,
}: {
  facts: (readonly [label: string, value: ReactNode])[]
  inline?: boolean
}) {
  return (
    <dl className={classes.fields} data-inline={inline}>
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value || '—'}</dd>
        </div>
      ))}
    </dl>
  )
}

interface FieldListProps {
  fields: Fields
  values: object
  /** Without it, the names of people read 'Oculto'. */
  isOwner: boolean
}

/** Every filled field, under its label. */
export function FieldList({ fields, values, isOwner }: FieldListProps) {
  const vocabularies = useVocabularies()
  const uuidLast = Object.entries(fields).sort(([a], [b]) => Number(a === 'uuid') - Number(b === 'uuid'))
  const facts = uuidLast.flatMap(([name, field]) => {
    const row = values as LooseValues
    // A tube that was never sent has no recipient to hide.
    const hidden = field.person && !isOwner && (name !== 'sent_to' || row.sent_date)
    const text = hidden ? 'Oculto' : formatField(field, row[name], vocabularies)
    return text ? [[labelWithUnit(field), text] as const] : []
  })
  return <Facts facts={facts} />
}
