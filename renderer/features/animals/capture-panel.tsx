import { Badge, Paper, Stack } from '@mantine/core'
import { useState } from 'react'
import { captureFacts, captureTitle } from '../../../electron/domain/animals/describe.ts'
import type { Capture } from '../../../electron/domain/animals/schemas.ts'
import { Attachments } from '../../ui/attachments/attachments.tsx'
import { AnimalCorrections } from '../../ui/corrections/animal-corrections.tsx'
import { PageHeader } from '../../ui/page.tsx'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { HostForm } from '../hosts/host-form.tsx'
import { Facts } from '../records/field-list.tsx'
import { HistoryEvents } from '../records/history-list.tsx'
import { SampleForm } from '../samples/sample-form.tsx'
import classes from './animals.module.css'
import { EditButton, Editor, useOpenEditor } from './editors.tsx'
import { Nothing } from './overview.tsx'
import { SamplePanel } from './sample-panel.tsx'

function History({ history, host }: Capture) {
  const [opened, setOpened] = useState(false)
  if (!history) return null
  return (
    <details
      className={classes.history}
      onToggle={({ target, currentTarget }) => target === currentTarget && setOpened(currentTarget.open)}
    >
      <summary>Histórico ({history.length})</summary>
      {opened && <HistoryEvents events={history} isOwner={host.is_owner === true} />}
    </details>
  )
}

interface CapturePanelProps {
  capture: Capture
  index: number
  recaptured: boolean
  /** The sample whose row or label led here. */
  sampleId: number
}

export function CapturePanel({ capture, index, recaptured, sampleId }: CapturePanelProps) {
  const { host, samples } = capture
  const vocabularies = useVocabularies()
  const editing = useOpenEditor().name === `host ${host.id}`
  const title = captureTitle(capture, index)
  const actions = host.origin_lab ? (
    <Badge color="blue">Dados cedidos por {host.origin_lab}</Badge>
  ) : host.is_owner ? (
    <>
      <EditButton editor={`host ${host.id}`} size="xs">
        Editar captura
      </EditButton>
      <EditButton editor={`new sample ${host.id}`} size="xs">
        Adicionar amostra
      </EditButton>
      {host.uuid && (
        <AnimalCorrections size="xs" host={{ id: host.id, uuid: host.uuid }} recaptured={recaptured} />
      )}
    </>
  ) : (
    <Badge color="gray">De outro responsável</Badge>
  )
  return (
    <Paper
      component="section"
      id={`captura-${host.id}`}
      aria-label={title}
      tabIndex={-1}
      className={classes.capture}
      withBorder
      p="md"
    >
      <Stack gap="sm">
        <PageHeader order={2} title={title} actions={actions} />
        <Editor
          name={`host ${host.id}`}
          title="Editar captura"
          draftAt={{ hostId: host.id, tab: 'hospedeiro' }}
        >
          {(close) => <HostForm host={host} onSaved={close} />}
        </Editor>
        {!editing && <Facts facts={captureFacts(capture, vocabularies)} />}
        {host.is_owner && host.uuid && <Attachments entity="host" uuid={host.uuid} />}
        {samples.length === 0 && <Nothing>Nenhuma amostra nesta captura.</Nothing>}
        {samples.map((part) => (
          <SamplePanel key={part.sample.id} part={part} host={host} chosen={part.sample.id === sampleId} />
        ))}
        <Editor
          name={`new sample ${host.id}`}
          title="Nova amostra"
          draftAt={{ hostId: host.id, tab: 'amostragem' }}
        >
          {(close) => <SampleForm host={host} onSaved={close} />}
        </Editor>
        <History {...capture} />
      </Stack>
    </Paper>
  )
}
