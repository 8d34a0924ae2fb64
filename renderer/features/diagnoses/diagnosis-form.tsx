import { Alert, Box, Button, Checkbox, NativeSelect } from '@mantine/core'
import { tubeNumber } from '../../../electron/domain/aliquots/number.ts'
import type { Aliquot } from '../../../electron/domain/aliquots/schemas.ts'
import { termLabel } from '../../../electron/domain/catalogue/vocabularies.ts'
import { REASON_MISSING } from '../../../electron/domain/changes/schemas.ts'
import { CARRIED } from '../../../electron/domain/deposit/carry.ts'
import { ctContradiction } from '../../../electron/domain/catalogue/warnings.ts'
import { parseForm } from '../../../electron/domain/deposit/check-form.ts'
import type { TypedForm } from '../../../electron/domain/deposit/drafts.ts'
import type { SentValues } from '../../../electron/domain/deposit/save.ts'
import { pickTyped, textOf } from '../../../electron/domain/deposit/typed-form.ts'
import { type Diagnosis, TARGET_MISSING } from '../../../electron/domain/diagnoses/schemas.ts'
import { useCapability } from '../../ui/app-state.ts'
import { ReasonField } from '../../ui/corrections/reason-field.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { editingOf, ON_SAMPLE } from '../../ui/form/editing.ts'
import { Field, FieldGrid, Fields } from '../../ui/form/field.tsx'
import { FormFrame, Remarks, Section } from '../../ui/form/form-frame.tsx'
import { HelpButton } from '../../ui/form/help.tsx'
import { useEntityForm } from '../../ui/form/use-entity-form.ts'
import { OUTDATED, useExtras } from '../../ui/form/use-extras.ts'
import { confirmDespiteCt } from './confirm-ct.tsx'
import { LaboratorySection, TestFields } from './diagnosis-fields.tsx'

const RETESTED = ['target', 'target_pathogen', 'patogeno_scientific_name', ...CARRIED.diagnosis]

export function diagnosisSlot(materialSampleId: string, form = ''): string {
  return `diagnosis:${materialSampleId}:${form}`
}

interface DiagnosisFormProps {
  materialSampleId: string
  sampleDate?: string | null
  /** The diagnosis to correct, or else the one that a new test follows. */
  diagnosis?: Diagnosis
  retestOf?: Diagnosis
  onSaved(diagnosis: Diagnosis, wasNew: boolean): void
  onCancel?(): void
}

export function DiagnosisForm({
  materialSampleId,
  sampleDate,
  diagnosis,
  retestOf,
  onSaved,
  onCancel,
}: DiagnosisFormProps) {
  const extras = useExtras()
  const title = diagnosis
    ? `Diagnóstico ${diagnosis.diagnostico_id ?? ''}`
    : retestOf
      ? 'Novo teste'
      : 'Novo diagnóstico'
  const { fields, submit, draft, save } = useEntityForm({
    entity: 'diagnosis',
    row: diagnosis,
    start: {
      target: '',
      supersedes: '',
      ...(retestOf && pickTyped(editingOf('diagnosis', retestOf).form, RETESTED)),
    },
    slot: diagnosisSlot(
      materialSampleId,
      diagnosis ? `edit:${diagnosis.id}` : retestOf ? `retest:${retestOf.id}` : 'new',
    ),
    title: () => `${title} de ${materialSampleId}`,
    parentDate: sampleDate,
  })
  const saving = useAction('diagnoses.save', { invalidates: OUTDATED })
  const available = useCall('diagnoses.availableAliquots', { materialSampleId })
  const all = useCall('aliquots.list', { materialSampleId })
  const target = textOf(fields.values.target)
  const keepsReasons = useCapability('changes')
  const changesResult = (form: TypedForm) =>
    keepsReasons && !!diagnosis?.sample_attribute && form.sample_attribute !== diagnosis.sample_attribute
  const earlier = diagnosis ?? retestOf
  const replaceable = diagnosis?.supersedes ?? (retestOf && !retestOf.superseded_by ? retestOf.id : null)

  const isOffered = ({ id }: Aliquot) =>
    id === earlier?.aliquota || String(id) === target || available.data?.some((free) => free.id === id)
  const aliquots = (all.data ?? available.data ?? []).filter(isOffered)
  const options = [
    { value: '', label: available.isPending ? 'Carregando...' : 'Selecione' },
    ...aliquots.map(({ id, material_entity: number, preparations }) => ({
      value: String(id),
      label: [
        `Alíquota ${tubeNumber(number, id, all.data ?? aliquots)}`,
        preparations && termLabel(fields.vocabularies.preparation, preparations),
      ]
        .filter(Boolean)
        .join(' · '),
    })),
    ...(extras || target === ON_SAMPLE
      ? [{ value: ON_SAMPLE, label: 'Direto na amostra, sem alíquota' }]
      : []),
  ]

  function linksOf(form: TypedForm): SentValues {
    const onSample = {
      material_sample_id_input: materialSampleId,
      ...(extras && { aliquota_id_input: null }),
    }
    return {
      ...(form.target === ON_SAMPLE ? onSample : { aliquota_id_input: Number(form.target) }),
      ...(changesResult(form) && { reason: textOf(form.reason) }),
      ...(extras && { supersedes: Number(form.supersedes) || null }),
    }
  }

  async function saveDiagnosis() {
    const { ct, sample_attribute: result } = parseForm('diagnosis', fields.values, fields.vocabularies).values
    const doubt =
      (ct !== diagnosis?.ct || result !== diagnosis?.sample_attribute) && ctContradiction(result, ct)
    if (doubt && !(await confirmDespiteCt([doubt]))) return false
    const saved = await save(
      (row, form) => saving.mutateAsync({ ...row, values: { ...row.values, ...linksOf(form) } }),
      (form): Record<string, string[]> => ({
        ...(!form.target && { target: [TARGET_MISSING] }),
        ...(changesResult(form) && !textOf(form.reason).trim() && { reason: [REASON_MISSING] }),
      }),
    )
    onSaved(saved, !diagnosis)
    return true
  }

  return (
    <Fields value={fields}>
      <FormFrame
        entity="diagnosis"
        label="Diagnóstico"
        submit={submit}
        errors={fields.errors}
        draft={draft}
        onSubmit={saveDiagnosis}
        actions={
          <>
            {onCancel && (
              <Button variant="default" onClick={onCancel}>
                Cancelar
              </Button>
            )}
            <Button type="submit" disabled={!target} loading={submit.saving}>
              Salvar Diagnóstico
            </Button>
          </>
        }
      >
        <ErrorAlert error={available.error} />
        {!earlier && all.data && available.data?.length === 0 && (
          <Alert role="status" color="yellow" py={6} px="sm">
            {all.data.length === 0
              ? 'Nenhuma alíquota cadastrada para esta amostra. Volte e cadastre alíquotas.'
              : `Todas as alíquotas desta amostra já têm diagnóstico.${extras ? ' Para testar uma delas outra vez, use "Novo teste" na lista.' : ''}`}
          </Alert>
        )}
        <Section title={title} aside={<HelpButton topic="arctos" />}>
          <FieldGrid>
            <NativeSelect
              label="Alíquota"
              withAsterisk
              autoFocus={!!onCancel}
              data-path="target"
              style={{ gridColumn: 'span 2' }}
              data={options}
              value={target}
              error={fields.errors.target ?? fields.errors.aliquota_id_input}
              onChange={(event) => fields.set({ target: event.currentTarget.value })}
            />
            <Field
              name="diagnostico_id"
              span={2}
              readOnly={!!diagnosis}
              placeholder="Automático, se ficar em branco"
            />
            {replaceable && (
              <Box pt={32} style={{ gridColumn: 'span 2' }}>
                <Checkbox
                  label="Este resultado substitui o do teste anterior"
                  data-path="supersedes"
                  checked={!!fields.values.supersedes}
                  error={fields.errors.supersedes}
                  onChange={(event) =>
                    fields.set({ supersedes: event.currentTarget.checked ? String(replaceable) : '' })
                  }
                />
              </Box>
            )}
          </FieldGrid>
          <FieldGrid>
            <TestFields />
            <Field name="sample_attribute" />
            {extras && fields.values.sample_attribute === 'inconclusivo' && (
              <Field name="inconclusive_reason" span={2} placeholder="Material inadequado, inibição..." />
            )}
            {changesResult(fields.values) && (
              <ReasonField
                required
                description={null}
                data-path="reason"
                style={{ gridColumn: 'span 2' }}
                value={textOf(fields.values.reason)}
                error={fields.errors.reason}
                onChange={(reason) => fields.set({ reason })}
              />
            )}
            <Field name="preliminary_diagnosis" span={2} />
            <Field name="arctos" yesNo />
          </FieldGrid>
        </Section>
        <LaboratorySection />
        {extras && (
          <Section title="Evidência e observações">
            <FieldGrid>
              <Field name="run" />
              <Field name="ct" />
              <Field name="gene" />
              <Field name="agent_found" span={2} />
              <Field name="genbank_accession" />
              <Remarks />
            </FieldGrid>
          </Section>
        )}
      </FormFrame>
    </Fields>
  )
}
