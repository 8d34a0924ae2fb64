import { Stack } from '@mantine/core'
import { IconLock } from '@tabler/icons-react'
import { useEffect, useState } from 'react'
import type { Diagnosis } from '../../../electron/domain/diagnoses/schemas.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { EmptyState, ErrorAlert, ErrorState, LoadingState } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { DraftOffer } from '../../ui/form/draft-offer.tsx'
import { useWorkstation, wantDraft, wantedDraft } from '../../ui/form/workstation-store.ts'
import { MESSAGE_MS } from '../../ui/form/timings.ts'
import { DiagnosisForm, diagnosisSlot } from './diagnosis-form.tsx'
import { DiagnosisList, type Editor } from './diagnosis-list.tsx'

interface DiagnosisSectionProps {
  materialSampleId: string | null | undefined
  sampleDate?: string | null
  /** In create mode a sample with no diagnosis opens straight at the form, and `onCreated` reports its save. */
  mode: 'create' | 'edit'
  onCreated?(): void
}

function editorOf(slot: string): Editor {
  const [, kind, id] = /:(edit|retest):(\d+)$/.exec(slot) ?? []
  return kind === 'edit' || kind === 'retest' ? { kind, id: Number(id) } : { kind: 'new' }
}

function SampleDiagnoses({
  mode,
  onCreated,
  ...sample
}: DiagnosisSectionProps & { materialSampleId: string }) {
  const { materialSampleId } = sample
  const [editor, setEditor] = useState<Editor | null>(null)
  const list = useCall('diagnoses.list', { materialSampleId })
  const openedId = editor && editor.kind !== 'new' ? editor.id : 0
  const opened = useCall('diagnoses.read', { id: openedId }, { enabled: openedId > 0, gcTime: 0 })
  const slots = diagnosisSlot(materialSampleId)

  const wantedSlot = useWorkstation((state) => wantedDraft(state)?.slot)
  const wanted = wantedSlot?.startsWith(slots) ? editorOf(wantedSlot) : null
  if (wanted && JSON.stringify(wanted) !== JSON.stringify(editor)) setEditor(wanted)
  const unreachable = !!wanted && !!opened.error
  useEffect(() => {
    if (unreachable) wantDraft(null)
  }, [unreachable])

  if (!list.data)
    return list.error ? (
      <ErrorState error={list.error} onRetry={list.refetch} />
    ) : (
      <LoadingState height={200} />
    )
  const first = mode === 'create' && list.data.length === 0

  function onSaved(_saved: Diagnosis, wasNew: boolean) {
    if (first) onCreated?.()
    else
      notifySuccess(
        wasNew ? 'Diagnóstico salvo com sucesso!' : 'Diagnóstico atualizado com sucesso!',
        MESSAGE_MS,
      )
    setEditor(null)
  }
  const close = () => setEditor(null)

  function open(next: Editor) {
    setEditor(next)
    // Asking again for the one that failed changes no query key, so nothing would be read.
    if (opened.error && next.kind !== 'new' && next.id === openedId) void opened.refetch()
  }

  if (first || editor?.kind === 'new')
    return <DiagnosisForm {...sample} onSaved={onSaved} onCancel={first ? undefined : close} />
  if (editor && opened.data) {
    const subject = editor.kind === 'edit' ? { diagnosis: opened.data } : { retestOf: opened.data }
    return (
      <DiagnosisForm
        key={`${editor.kind} ${editor.id}`}
        {...sample}
        {...subject}
        onSaved={onSaved}
        onCancel={close}
      />
    )
  }
  if (editor && !opened.error) return <LoadingState height={200} />
  return (
    <Stack gap="xs">
      <ErrorAlert error={opened.error} />
      <DraftOffer slot={slots} />
      <DiagnosisList materialSampleId={sample.materialSampleId} diagnoses={list.data} onOpen={open} />
    </Stack>
  )
}

export function DiagnosisSection({ materialSampleId, ...props }: DiagnosisSectionProps) {
  if (materialSampleId)
    return <SampleDiagnoses key={materialSampleId} materialSampleId={materialSampleId} {...props} />
  return (
    <EmptyState
      icon={IconLock}
      title="Complete o cadastro da amostra e das alíquotas primeiro."
      description="Nenhuma amostra selecionada. Volte e cadastre uma amostra primeiro."
    />
  )
}
