import { Checkbox, Group, Input } from '@mantine/core'
import { CLINICAL_SIGNS } from '../../../electron/domain/catalogue/host.ts'
import { DESTINATIONS } from '../../../electron/domain/catalogue/rules.ts'
import { ruledOut } from '../../../electron/domain/deposit/check-form.ts'
import { textOf } from '../../../electron/domain/deposit/typed-form.ts'
import { Field, FieldGrid, useFields } from '../../ui/form/field.tsx'
import { Remarks, Section } from '../../ui/form/form-frame.tsx'

const NO_CONDITION = 'Selecione a condição do animal para habilitar esta seção.'

export function ClinicalSigns() {
  const { values } = useFields()
  const dead = values.vitality === 'morto'
  const excluded = ruledOut('host', values)
  return (
    <Section title="Sinais clínicos" locked={!values.vitality && NO_CONDITION}>
      <FieldGrid>
        <Group gap="xs" style={{ gridColumn: '1 / -2', alignSelf: 'center', columnGap: 24 }}>
          {CLINICAL_SIGNS.filter((sign) => !excluded.includes(sign)).map((sign) => (
            <Field key={sign} name={sign} />
          ))}
        </Group>
        <Field key={String(dead)} name={dead ? 'decomposition_state' : 'clinical_sign_body_score'} />
      </FieldGrid>
    </Section>
  )
}

/** Three boxes that exclude each other. One that the condition forbids can still be unticked. */
export function Destination() {
  const { values, errors, vocabularies, set } = useFields()
  const allowed = DESTINATIONS[textOf(values.vitality)] ?? []
  return (
    <Section title="Destino do hospedeiro" locked={!values.vitality && NO_CONDITION}>
      <Group gap={24} py={6} role="group" aria-label="Destino">
        {vocabularies.host_pathway.map(({ code, label }) => (
          <Checkbox
            key={code}
            label={label}
            data-path="pathway"
            aria-invalid={!!errors.pathway}
            aria-describedby={errors.pathway ? 'pathway-error' : undefined}
            checked={values.pathway === code}
            disabled={!allowed.includes(code) && values.pathway !== code}
            onChange={(event) => set({ pathway: event.currentTarget.checked ? code : '' })}
          />
        ))}
      </Group>
      {errors.pathway && <Input.Error id="pathway-error">{errors.pathway}</Input.Error>}
      {values.vitality === 'eutanasiado' && (
        <FieldGrid>
          <Field name="euthanasia_protocol" span={2} required />
          <Field name="euthanasia_protocol_detail" span={4} />
        </FieldGrid>
      )}
    </Section>
  )
}

export function SamplingQuestion() {
  const { values } = useFields()
  const excluded = ruledOut('host', values)
  const applies = (name: string) => !excluded.includes(name)
  return (
    <Section title="Coleta de amostras">
      <FieldGrid>
        <Field name="coletou_amostras" label="Coletou amostras deste animal?" yesNo="blank" span={2} />
        {applies('animal_state') && <Field name="animal_state" span={2} />}
        {applies('carcass_destination') && <Field name="carcass_destination" span={2} required />}
        {applies('euthanasia_protocol_detail') && values.vitality !== 'eutanasiado' && (
          <Field name="euthanasia_protocol_detail" span={4} required />
        )}
      </FieldGrid>
      <FieldGrid>
        <Remarks />
      </FieldGrid>
    </Section>
  )
}
