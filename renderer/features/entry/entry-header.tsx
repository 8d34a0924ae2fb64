import { Paper } from '@mantine/core'
import { Field, Fields, type FieldSet } from '../../ui/form/field.tsx'
import type { Lists } from '../../ui/grid/lists.ts'
import classes from './entry.module.css'
import { COLLECTOR } from './read-animal.ts'
import type { Entry } from './use-entry.ts'

/** What the night's animals share. A row's own cell, where its column is shown, comes first. */
export function EntryHeader({ entry, lists }: { entry: Entry; lists: Lists }) {
  const found = Object.entries(entry.plan.ofHeader)
  const errors = found
    .filter(([, { level }]) => level === 'error')
    .map(([name, { message }]) => [name, message])
  const fields: FieldSet = {
    entity: 'host',
    vocabularies: lists.vocabularies,
    values: entry.settings.header,
    errors: entry.settled ? { ...Object.fromEntries(errors), ...entry.header.errors } : {},
    warnings: found.map(([field, { message }]) => ({ field, message })),
    set: entry.setHeader,
    // `readHeader` has already said so.
    setError: () => undefined,
  }
  return (
    <Paper
      component="section"
      aria-label="Dados comuns a todos os animais"
      withBorder
      p="xs"
      className={classes.header}
    >
      <Fields value={fields}>
        <Field name="institution_code" span={3} />
        <Field name="project" span={4} />
        <Field name="event_date" span={3} />
        <Field name="state_province" span={3} />
        <Field name="municipality" span={4} />
        <Field name="place_name" span={7} />
        <Field name="decimal_latitude" span={3} />
        <Field name="decimal_longitude" span={3} />
        <Fields value={{ ...fields, entity: 'sample' }}>
          <Field name={COLLECTOR} label="Equipe de coleta" span={4} />
        </Fields>
        <Field name="sampling_protocol" span={4} />
        <Field name="vitality" span={4} />
        <Field name="sis_bio" span={3} />
        <Field name="ceua" span={3} />
      </Fields>
    </Paper>
  )
}
