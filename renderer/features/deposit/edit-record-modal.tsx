import { Button, Tabs } from '@mantine/core'
import { IconLock } from '@tabler/icons-react'
import { use, useEffect, useState } from 'react'
import { Link } from 'react-router-dom'
import type { RecordHead } from '../../../electron/domain/deposit/row.ts'
import type { Host } from '../../../electron/domain/hosts/schemas.ts'
import type { Sample } from '../../../electron/domain/samples/schemas.ts'
import { ask } from '../../ui/confirm.tsx'
import { saveForm } from '../../ui/form/form-frame.tsx'
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx'
import { useCall, useInvalidate } from '../../ui/use-call.ts'
import { AliquotsEditor } from '../aliquots/aliquots-editor.tsx'
import { DiagnosisSection } from '../diagnoses/diagnosis-section.tsx'
import { HostForm } from '../hosts/host-form.tsx'
import { SampleForm } from '../samples/sample-form.tsx'
import { DraftLink } from '../../ui/form/use-form-draft.ts'
import {
  useWorkstation,
  wantDraft,
  wantedDraft,
  type WorkstationDraft,
} from '../../ui/form/workstation-store.ts'
import { EditModal } from './edit-modal.tsx'
import { OUTDATED, useExtras } from '../../ui/form/use-extras.ts'
import { addSampleLink } from '../../ui/deposit-links.ts'

interface RecordTabsProps {
  head: RecordHead
  /** Only where the server lets them be corrected. */
  sample?: Sample
  host?: Host
  tab: string
  setTab(tab: string): void
}

/** Each tab is named as its drafts' slots begin. */
const tabOf = ({ slot }: WorkstationDraft) => slot.split(':')[0] ?? ''

function RecordTabs({ head, sample, host, tab, setTab }: RecordTabsProps) {
  const of = { materialSampleId: head.material_sample_id }
  const aliquots = useCall('aliquots.list', of).data?.length
  const diagnoses = useCall('diagnoses.list', of).data?.length
  const link = use(DraftLink)
  // The draft of a record that is gone stays wanted, and must not hold the tabs of any other.
  const draft = useWorkstation(wantedDraft)
  const wanted = draft?.link === link && tabOf(draft)
  useEffect(() => {
    if (wanted) setTab(wanted)
  }, [wanted, setTab])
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
  const drafts = useWorkstation((state) => state.drafts)
  const unsaved = drafts.filter((draft) => draft.link === link && draft.savedAt >= openedAt)
  const [tab, setTab] = useState('aliquots')
  const [saving, setSaving] = useState(false)
  const record = useCall('deposit.record', { id: recordId })
  // On a base server a record's id need not be its sample's, so not even a cached sample of that id may show.
  const sample = useCall('samples.read', { id: extras ? recordId : 0 }, { enabled: extras })
  const hostId = sample.data?.hospedeiro ?? 0
  const host = useCall('hosts.read', { id: hostId }, { enabled: hostId > 0 })
  const head = record.data
  const editable = head && head.is_owner !== false

  /** It stops at the first form that is refused, with that form on screen. */
  async function saveAll(): Promise<boolean> {
    setSaving(true)
    try {
      for (const draft of unsaved) {
        setTab(tabOf(draft))
        const saved = await saveForm(draft.id)
        // A diagnosis that was typed and then cancelled is shown again, not saved unseen.
        if (saved === undefined) wantDraft(draft.id)
        if (!saved) return false
      }
      return true
    } finally {
      setSaving(false)
    }
  }

  async function finish() {
    if (unsaved.length > 0) {
      const titles = unsaved.map(({ title }) => `"${title}"`).join(', ')
      const message = `Falta salvar o que você digitou em ${titles}. O que não for salvo fica como rascunho neste computador.`
      const choice = await ask({ title: 'Há alterações sem salvar', message }, [
        { value: null, label: 'Voltar', variant: 'default' },
        { value: 'leave', label: 'Concluir sem salvar', variant: 'default' },
        { value: 'save', label: 'Salvar e concluir', focused: true },
      ])
      if (!choice || (choice === 'save' && !(await saveAll()))) return
    }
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
            <Button loading={saving} onClick={() => void finish()}>
              Concluir Edição
            </Button>
          </>
        )
      }
    >
      <DraftLink value={link}>
        {editable ? (
          <RecordTabs
            key={recordId}
            head={head}
            sample={sample.data}
            host={host.data}
            tab={tab}
            setTab={setTab}
          />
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
