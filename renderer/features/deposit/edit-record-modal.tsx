import { Button, Tabs } from '@mantine/core'
import { IconLock } from '@tabler/icons-react'
import { use, useState } from 'react'
import { Link } from 'react-router-dom'
import type { RecordHead } from '../../../electron/domain/deposit/row.ts'
import type { Host } from '../../../electron/domain/hosts/schemas.ts'
import type { Sample } from '../../../electron/domain/samples/schemas.ts'
import { confirm } from '../../ui/confirm.tsx'
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx'
import { useCall, useInvalidate } from '../../ui/use-call.ts'
import { AliquotsEditor } from '../aliquots/aliquots-editor.tsx'
import { DiagnosisSection } from '../diagnoses/diagnosis-section.tsx'
import { HostForm } from '../hosts/host-form.tsx'
import { SampleForm } from '../samples/sample-form.tsx'
import { DraftLink } from '../../ui/form/use-form-draft.ts'
import { useWorkstation, wantedDraft } from '../../ui/form/workstation-store.ts'
import { EditModal } from './edit-modal.tsx'
import { OUTDATED, useExtras } from '../../ui/form/use-extras.ts'
import { addSampleLink } from '../../ui/deposit-links.ts'

interface RecordTabsProps {
  head: RecordHead
  /** Only where the server lets them be corrected. */
  sample?: Sample
  host?: Host
}

/** Each tab is named as its drafts' slots begin. */
function RecordTabs({ head, sample, host }: RecordTabsProps) {
  const [tab, setTab] = useState('aliquots')
  const of = { materialSampleId: head.material_sample_id }
  const aliquots = useCall('aliquots.list', of).data?.length
  const diagnoses = useCall('diagnoses.list', of).data?.length
  const link = use(DraftLink)
  // The draft of a record that is gone stays wanted, and must not hold the tabs of any other.
  const draft = useWorkstation(wantedDraft)
  const wanted = draft?.link === link && draft.slot.split(':')[0]
  if (wanted && wanted !== tab) setTab(wanted)
  const sampleDate = sample?.event_date ?? head.event_date

  return (
    <Tabs value={tab} onChange={(next) => next && setTab(next)} keepMountedMode="display-none">
      <Tabs.List mb="xs">
        <Tabs.Tab value="aliquots">Alíquotas ({aliquots ?? '…'})</Tabs.Tab>
        <Tabs.Tab value="diagnosis">Diagnósticos ({diagnoses ?? '…'})</Tabs.Tab>
        {sample && <Tabs.Tab value="sample">Amostra</Tabs.Tab>}
        {host && <Tabs.Tab value="host">Hospedeiro</Tabs.Tab>}
      </Tabs.List>
      <Tabs.Panel value="aliquots">
        <AliquotsEditor {...of} sampleDate={sampleDate} onSaved={() => setTab('diagnosis')} />
      </Tabs.Panel>
      <Tabs.Panel value="diagnosis">
        <DiagnosisSection {...of} sampleDate={sampleDate} mode="edit" />
      </Tabs.Panel>
      {sample && (
        <Tabs.Panel value="sample">
          <SampleForm host={host} sample={sample} />
        </Tabs.Panel>
      )}
      {host && (
        <Tabs.Panel value="host">
          <HostForm host={host} />
        </Tabs.Panel>
      )}
    </Tabs>
  )
}

interface EditRecordModalProps {
  recordId: number
  onClose(): void
  onSaved?(): void
}

export function EditRecordModal({ recordId, onClose, onSaved }: EditRecordModalProps) {
  const extras = useExtras()
  const invalidate = useInvalidate()
  const [openedAt] = useState(() => new Date().toISOString())
  const link = `/registros?edit=${recordId}`
  const unsaved = useWorkstation(
    ({ drafts }) => drafts.find((draft) => draft.link === link && draft.savedAt >= openedAt)?.title,
  )
  const record = useCall('deposit.record', { id: recordId })
  // On a base server a record's id need not be its sample's, so not even a cached sample of that id may show.
  const sample = useCall('samples.read', { id: extras ? recordId : 0 }, { enabled: extras })
  const hostId = sample.data?.hospedeiro ?? 0
  const host = useCall('hosts.read', { id: hostId }, { enabled: hostId > 0 })
  const head = record.data
  const editable = head && head.is_owner !== false

  async function finish() {
    const leave =
      !unsaved ||
      (await confirm({
        title: 'Há alterações sem salvar',
        message: `"${unsaved}" ainda não foi salvo. Se concluir agora, fica como rascunho neste computador.`,
        confirmLabel: 'Concluir sem salvar',
        cancelLabel: 'Voltar',
        danger: true,
      }))
    if (!leave) return
    void invalidate(...OUTDATED)
    onSaved?.()
    onClose()
  }

  return (
    <EditModal
      title="Editar Registro"
      subtitle={head && [head.material_sample_id, head.scientific_name].filter(Boolean).join(' · ')}
      onClose={onClose}
      actions={
        editable && (
          <>
            {hostId > 0 && (
              <Button component={Link} to={addSampleLink(hostId)} variant="default">
                Nova amostra deste hospedeiro
              </Button>
            )}
            <Button onClick={() => void finish()}>Concluir Edição</Button>
          </>
        )
      }
    >
      <DraftLink value={link}>
        {editable ? (
          <RecordTabs key={recordId} head={head} sample={sample.data} host={host.data} />
        ) : head ? (
          <EmptyState icon={IconLock} title="Apenas o responsável pelo registro pode alterá-lo." />
        ) : record.error ? (
          <ErrorState
            title="Erro ao carregar dados do registro"
            error={record.error}
            onRetry={record.refetch}
          />
        ) : (
          <LoadingState />
        )}
      </DraftLink>
    </EditModal>
  )
}
