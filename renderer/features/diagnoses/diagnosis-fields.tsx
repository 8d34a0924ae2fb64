import { Field, FieldGrid } from '../../ui/form/field.tsx'
import { Section } from '../../ui/form/form-frame.tsx'
import { RepeatButton } from '../../ui/form/repeat-button.tsx'

/** What was looked for, how and when: the same in one diagnosis and in a whole run. */
export function TestFields() {
  return (
    <>
      <Field name="target_pathogen" />
      <Field name="patogeno_scientific_name" span={2} />
      <Field name="diagnostic_technique" />
      <Field name="event_date" />
      <Field name="preparations" />
    </>
  )
}

export function LaboratorySection() {
  return (
    <Section
      title="Laboratório"
      aside={<RepeatButton>Repetir o laboratório do último diagnóstico</RepeatButton>}
    >
      <FieldGrid>
        <Field name="institution_name_input" label="Nome do laboratório" />
        <Field name="storage_location" />
        <Field name="state_province" />
        <Field name="municipality" />
        <Field name="decimal_latitude" />
        <Field name="decimal_longitude" />
      </FieldGrid>
    </Section>
  )
}
