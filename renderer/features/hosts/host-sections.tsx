import { Button, Group, Text } from '@mantine/core'
import { useState } from 'react'
import { HOST_FIELDS } from '../../../electron/domain/catalogue/host.ts'
import { isFilled, textOf } from '../../../electron/domain/deposit/typed-form.ts'
import type { Host } from '../../../electron/domain/hosts/schemas.ts'
import { biometricsGroup, GROUP_MEASUREMENTS } from '../../../electron/domain/taxonomy/biometrics-group.ts'
import { Field, FieldGrid, useFields } from '../../ui/form/field.tsx'
import { Section } from '../../ui/form/form-frame.tsx'
import { RepeatButton } from '../../ui/form/repeat-button.tsx'
import { useExtras } from '../../ui/form/use-extras.ts'
import { Recaptures } from './recaptures.tsx'

const BASIC = ['measurement_value_weight', 'measurement_value_ct']
const NOTIFICATIONS = ['siss_geo_number', 'sinan_number', 'gal_number']
const MEASUREMENTS = Object.keys(HOST_FIELDS).filter((name) => name.startsWith('measurement_value_'))

/** For the catalogue's labels that would not fit on one line. */
const SHORT_LABELS: Record<string, string> = {
  measurement_value_ccab: 'Compr. da cabeça (mm)',
  measurement_value_antd: 'Compr. do antebraço (mm)',
  measurement_value_crc: 'Compr. rostro-cloacal (mm)',
  measurement_value_ccau_coccix: 'Compr. cauda-cóccix (mm)',
  measurement_value_ctar_coccix: 'Compr. tarso-cóccix (mm)',
}

export function Identification({ host }: { host?: Host }) {
  const extras = useExtras()
  const { values } = useFields()
  const [hadInstitution] = useState(isFilled(values.institution_code))
  // Once shown it stays, or it would vanish while being retyped.
  const [showsMarker, setShowsMarker] = useState(false)
  if (!showsMarker && isFilled(values.mark_institution)) setShowsMarker(true)
  const firstName = host?.original_scientific_name
  return (
    <Section
      title="Identificação do hospedeiro"
      aside={
        host ? (
          firstName &&
          firstName !== host.scientific_name && (
            <Text size="xs" c="dimmed">
              Identificação original: <i>{firstName}</i>
            </Text>
          )
        ) : (
          <RepeatButton>Repetir local, data e licenças do último hospedeiro</RepeatButton>
        )
      }
    >
      <FieldGrid>
        <Field name="institution_code" span={extras ? 1 : 2} autoFocus={!host && !hadInstitution} />
        {extras && <Field name="project" />}
        <Field name="other_catalog_numbers" span={extras ? 1 : 2} autoFocus={!host && hadInstitution} />
        {extras && <Field name="individual_mark" />}
        <Field name="catalog_number" span={2} placeholder="Gerado ao salvar" />
        <Field name="scientific_name" span={2} />
        <Field name="vernacular_name" span={2} />
        <Field name="identified_by" />
        <Field name="identification_method" />
        <Field name="classe" />
        <Field name="order" />
        <Field name="family" />
        <Field name="genus" />
        <Field name="vitality" />
        {showsMarker && <Field name="mark_institution" />}
      </FieldGrid>
      {extras && <Recaptures hostId={host?.id} />}
    </Section>
  )
}

/** A measurement that holds a value stays in view even when the species changes, so nothing is saved unseen. */
export function Biometrics() {
  const extras = useExtras()
  const { values } = useFields()
  const [all, setAll] = useState(false)
  const [kept, setKept] = useState<string[]>([])
  const group = biometricsGroup({ classe: textOf(values.classe), order: textOf(values.order) })
  const usual: readonly string[] = [...BASIC, ...GROUP_MEASUREMENTS[group]]
  const others = MEASUREMENTS.filter(
    (name) => !usual.includes(name) && (all || kept.includes(name) || isFilled(values[name])),
  )
  if (others.some((name) => !kept.includes(name))) setKept(others)
  return (
    <Section
      title="Biometria"
      aside={
        <Group gap="xs">
          <Text size="xs" c="dimmed">
            Deixe em branco só o que não foi possível medir.
          </Text>
          {!all && (
            <Button size="compact-xs" variant="subtle" onClick={() => setAll(true)}>
              Mostrar todas as medidas
            </Button>
          )}
        </Group>
      }
    >
      <FieldGrid>
        <Field name="sex" />
        <Field name="life_stage" required />
        {[...usual, ...others].map((name) => (
          <Field key={name} name={name} label={SHORT_LABELS[name]} required={BASIC.includes(name)} />
        ))}
        {extras && <Field name="reproductive_state" />}
      </FieldGrid>
    </Section>
  )
}

export function CaptureLocation() {
  const extras = useExtras()
  const unknown = useFields().values.locality !== 'Conhecido'
  return (
    <Section title="Local de captura">
      <FieldGrid>
        <Field name="state_province" />
        <Field name="municipality" span={2} />
        {extras && <Field name="place_name" span={2} />}
        <Field name="event_date" />
        <Field name="locality" span={2} />
        <Field name="decimal_latitude" disabled={unknown} />
        <Field name="decimal_longitude" disabled={unknown} />
        <Field name="in_situ" disabled={unknown} />
        <Field name="ex_situ" disabled={unknown} />
        <Field name="maximum_distance_above_surface_in_meters" />
        <Field name="maximum_depth_in_meters" />
        <Field name="sampling_protocol" />
        <Field name="sampling_effort" />
        <Field name="sis_bio" />
        <Field name="ceua" />
        {extras && NOTIFICATIONS.map((name) => <Field key={name} name={name} />)}
      </FieldGrid>
    </Section>
  )
}
