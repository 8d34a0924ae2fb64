import { Alert, Button, Text } from '@mantine/core'
import { useState } from 'react'
import { useLocation, useNavigate, useSearchParams } from 'react-router-dom'
import { textOf } from '../../../electron/domain/deposit/typed-form.ts'
import type { TestTarget } from '../../../electron/domain/diagnoses/schemas.ts'
import { confirm } from '../../ui/confirm.tsx'
import { counted } from '../../ui/format.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { AFTER_SAVING } from '../../ui/deposit-links.ts'
import { Page } from '../../ui/page.tsx'
import { Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { DraftLink } from '../../ui/form/use-form-draft.ts'
import { Field, FieldGrid, Fields } from '../../ui/form/field.tsx'
import { FormFrame, Section } from '../../ui/form/form-frame.tsx'
import { OUTDATED } from '../../ui/form/use-extras.ts'
import { testRunLink } from '../../ui/deposit-links.ts'
import { AddTube } from './add-tube.tsx'
import { confirmDespiteCt } from './confirm-ct.tsx'
import { LaboratorySection, TestFields } from './diagnosis-fields.tsx'
import { TestRunTable } from './test-run-table.tsx'
import { canBeNegative, doubtOf, testsOfRecords, useTestRun } from './use-test-run.ts'

function TestRunForm({ selected }: { selected: TestTarget[] }) {
  const navigate = useNavigate()
  const [opening] = useState(() => testsOfRecords(selected.filter((target) => target.is_owner)))
  const run = useTestRun(opening)
  const recording = useAction('diagnoses.recordRun', { invalidates: OUTDATED })
  const others = new Set(selected.filter((target) => !target.is_owner).map((target) => target.sample_id)).size
  const count = (result: string) => run.tests.filter((test) => test.form.sample_attribute === result).length
  const summary = ['positivo', 'negativo', 'inconclusivo']
    .map((result) => counted(count(result), result))
    .concat(count('') > 0 ? `${count('')} sem resultado` : [])
    .join(', ')

  async function record() {
    const body = run.check()
    const doubts = run.tests.flatMap((test, index) => {
      const doubt = doubtOf(test)
      return doubt ? `Linha ${index + 1}: ${doubt}` : []
    })
    if (doubts.length > 0 && !(await confirmDespiteCt(doubts))) return
    const message = [
      `${counted(body.tests.length, 'diagnóstico')} de ${body.shared.patogeno_scientific_name}: ${summary}.`,
      `Data: ${textOf(run.fields.values.event_date)}.`,
      run.leftOut.length > 0 &&
        `${counted(run.leftOut.length, 'código ficou', 'códigos ficaram')} de fora: veja os avisos em Tubos.`,
    ]
      .filter(Boolean)
      .join(' ')
    if (!(await confirm({ title: 'Registrar a corrida?', message, confirmLabel: 'Registrar' }))) return
    const { created } = await recording.mutateAsync(body)
    run.finish()
    notifySuccess(`Corrida registrada: ${counted(created, 'diagnóstico')}.`)
    await navigate('/registros', { state: AFTER_SAVING })
  }

  return (
    <Fields value={run.fields}>
      <FormFrame
        entity="diagnosis"
        label="Corrida de testes"
        submit={run.submit}
        errors={run.fields.errors}
        draft={run.draft}
        rowLabel={(path) =>
          path.startsWith('tests.') ? `Linha ${Number(path.split('.')[1]) + 1}` : undefined
        }
        onSubmit={record}
        status={
          <Text size="sm">
            <b>{counted(run.tests.length, 'tubo')}:</b> {summary}
          </Text>
        }
        actions={
          <>
            <Button
              variant="default"
              disabled={!run.tests.some(canBeNegative)}
              onClick={run.markRestNegative}
            >
              Marcar os restantes como negativos
            </Button>
            <Button type="submit" loading={recording.isPending}>
              Registrar corrida
            </Button>
          </>
        }
      >
        {others > 0 && (
          <Alert role="status" color="yellow" py={6} px="sm">
            Fora da corrida, por não serem seus: {counted(others, 'registro')}.
          </Alert>
        )}
        <Section title="Teste">
          <FieldGrid>
            <TestFields />
            <Field name="run" placeholder="Placa ou lote" />
            <Field name="gene" />
            <Field name="arctos" yesNo />
            <Field name="notes" span={3} />
          </FieldGrid>
        </Section>
        <LaboratorySection />
        <Section
          title="Tubos"
          aside={
            <Text size="xs" c="dimmed">
              Todo tubo entra sem resultado. Marque os positivos e os inconclusivos, e depois os restantes.
            </Text>
          }
        >
          <AddTube run={run} />
          {run.tests.length > 0 && <TestRunTable run={run} />}
        </Section>
      </FormFrame>
    </Fields>
  )
}

export default function TestRunPage() {
  const [query] = useSearchParams()
  const { key } = useLocation()
  const ids = (query.get('registros') ?? '')
    .split(',')
    .map(Number)
    .filter((id) => Number.isInteger(id) && id > 0)
  const selected = useCall(
    'diagnoses.findTargets',
    { record_ids: ids },
    { enabled: ids.length > 0, gcTime: 0 },
  )
  return (
    <Page
      title="Corrida de testes"
      description="Um mesmo teste para muitos tubos, registrado de uma só vez."
      width={1480}
    >
      <DraftLink key={key} value={testRunLink()}>
        {ids.length === 0 ? (
          <TestRunForm selected={[]} />
        ) : (
          <Loaded query={selected}>{(targets) => <TestRunForm selected={targets} />}</Loaded>
        )}
      </DraftLink>
    </Page>
  )
}
