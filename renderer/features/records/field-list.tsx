import type { ReactNode } from 'react'
import type { Fields } from '../../../electron/domain/catalogue/field.ts'
import { factsOf } from '../../../electron/domain/records/facts.ts'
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

export function FieldList({ fields, values, isOwner }: FieldListProps) {
  return <Facts facts={factsOf(fields, values, isOwner, useVocabularies())} />
}
