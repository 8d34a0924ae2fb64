import { Button, Group, Stack, Text, Title } from '@mantine/core'
import { useState } from 'react'
import { joined, sampleFacts, sampleTitle } from '../../../electron/domain/animals/describe.ts'
import type { SampleOfCapture } from '../../../electron/domain/animals/schemas.ts'
import { type Host, hostLabel } from '../../../electron/domain/hosts/schemas.ts'
import { useOnCopy } from '../../ui/app-state.ts'
import { Attachments } from '../../ui/attachments/attachments.tsx'
import { MoveSampleButton } from '../../ui/corrections/move-sample.tsx'
import { notifySuccess } from '../../ui/notify.tsx'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { AliquotsEditor } from '../aliquots/aliquots-editor.tsx'
import { DiagnosisForm } from '../diagnoses/diagnosis-form.tsx'
import { LabelsButton } from '../labels/labels-button.tsx'
import { Facts } from '../records/field-list.tsx'
import RequestInfoDialog from '../records/request-info-dialog.tsx'
import { StatusBadge } from '../records/workflow.tsx'
import { SampleForm } from '../samples/sample-form.tsx'
import classes from './animals.module.css'
import { EditButton, Editor, useOpenEditor } from './editors.tsx'
import { Tests, Tubes } from './sample-tables.tsx'

function RequestButton({ record }: Pick<SampleOfCapture, 'record'>) {
  const [opened, setOpened] = useState(false)
  if (useOnCopy()) return null
  return (
    <>
      <Button size="compact-xs" variant="default" onClick={() => setOpened(true)}>
        Solicitar informações
      </Button>
      {opened && <RequestInfoDialog record={record} onClose={() => setOpened(false)} />}
    </>
  )
}

/** The forms of a sample's tubes and tests, which need the page's whole width. */
function PartEditors({ part: { sample, diagnoses }, hostId }: { part: SampleOfCapture; hostId: number }) {
  const of = { materialSampleId: sample.material_sample_id ?? '', sampleDate: sample.event_date }
  const place = { hostId, sampleId: sample.id }
  const testForms = [
    { name: `new test ${sample.id}`, title: 'Adicionar teste', subject: {} },
    ...diagnoses.flatMap((test) => [
      { name: `test ${test.id}`, title: 'Editar teste', subject: { diagnosis: test } },
      { name: `retest ${test.id}`, title: 'Testar de novo', subject: { retestOf: test } },
    ]),
  ]
  return (
    <>
      <Editor
        name={`tubes ${sample.id}`}
        title="Adicionar ou editar tubos"
        draftAt={{ ...place, tab: 'aliquotas' }}
      >
        {(close) => <AliquotsEditor {...of} onSaved={close} />}
      </Editor>
      {testForms.map(({ subject, ...editor }) => (
        <Editor key={editor.name} {...editor} draftAt={{ ...place, tab: 'diagnostico' }}>
          {(close) => (
            <DiagnosisForm
              {...of}
              {...subject}
              onCancel={close}
              onSaved={() => {
                notifySuccess('Diagnóstico salvo com sucesso!')
                close()
              }}
            />
          )}
        </Editor>
      ))}
    </>
  )
}

export function SamplePanel({ part, host, chosen }: { part: SampleOfCapture; host: Host; chosen: boolean }) {
  const { sample, record } = part
  const vocabularies = useVocabularies()
  const editing = useOpenEditor().name === `sample ${sample.id}`
  return (
    <Stack
      component="section"
      aria-label={sample.material_sample_id ?? undefined}
      aria-current={chosen || undefined}
      className={classes.sample}
      gap="xs"
    >
      <Group gap="xs">
        <Title order={3}>{sampleTitle(part, vocabularies)}</Title>
        <StatusBadge record={record} />
        <Text size="xs" c="dimmed" flex="1 1 200px">
          {joined(sample.material_sample_id, hostLabel(host))}
        </Text>
        <LabelsButton size="compact-xs" source={{ ids: String(sample.id) }} />
        {record.is_owner && !sample.origin_lab && (
          <MoveSampleButton size="compact-xs" sampleId={sample.id} hostId={host.id} />
        )}
        {record.is_owner ? (
          <EditButton editor={`sample ${sample.id}`}>Editar amostra</EditButton>
        ) : (
          <RequestButton record={record} />
        )}
      </Group>
      <Editor
        name={`sample ${sample.id}`}
        title="Editar amostra"
        draftAt={{ hostId: host.id, sampleId: sample.id, tab: 'amostragem' }}
      >
        {(close) => <SampleForm host={host} sample={sample} onSaved={close} />}
      </Editor>
      {!editing && <Facts inline facts={sampleFacts(part, vocabularies)} />}
      <div className={classes.parts}>
        <Tubes {...part} />
        <Tests {...part} />
      </div>
      <PartEditors part={part} hostId={host.id} />
      {record.is_owner && sample.uuid && <Attachments compact entity="sample" uuid={sample.uuid} />}
    </Stack>
  )
}
