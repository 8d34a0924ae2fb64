import { Badge, Tabs } from '@mantine/core'
import { useTimeout } from '@mantine/hooks'
import { IconCheck, IconLock } from '@tabler/icons-react'
import { useQueryClient } from '@tanstack/react-query'
import { useEffect, useEffectEvent, useRef, useState } from 'react'
import { useNavigate } from 'react-router-dom'
import { CARRIED, carriedOver } from '../../../electron/domain/deposit/carry.ts'
import type { TypedForm } from '../../../electron/domain/deposit/drafts.ts'
import { pickTyped, toTypedForm } from '../../../electron/domain/deposit/typed-form.ts'
import type { Host } from '../../../electron/domain/hosts/schemas.ts'
import { CAPTURE_FIELDS } from '../../../electron/domain/catalogue/derive.ts'
import type { Sample } from '../../../electron/domain/samples/schemas.ts'
import { useSession } from '../../ui/app-state.ts'
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { AliquotsEditor } from '../aliquots/aliquots-editor.tsx'
import { DiagnosisSection } from '../diagnoses/diagnosis-section.tsx'
import { HostForm } from '../hosts/host-form.tsx'
import { SampleForm } from '../samples/sample-form.tsx'
import { DraftLink } from '../../ui/form/use-form-draft.ts'
import { HostBar } from './host-bar.tsx'
import { AFTER_SAVING, DEPOSIT_TABS, depositLink, type DepositTab } from '../../ui/deposit-links.ts'
import { MESSAGE_MS, MOVE_ON_MS } from '../../ui/form/timings.ts'
import type { DepositFlowPlace } from './use-deposit-place.ts'

const FIRST_INPUT = 'form :is(input, select):not(:disabled, [readonly], [data-path="other_sample_id"])'

/** Only within one sitting is a sample's tie to its capture worth keeping: months later it would give a wrong date. */
const SAME_SITTING = [...CARRIED.sample, 'mesmo_captura']

function stepIcon(done: boolean, open: boolean) {
  return done ? <IconCheck size={15} /> : !open && <IconLock size={15} />
}

/** One host, from its form to the diagnosis of one of its samples. */
export function DepositFlow({ place }: { place: DepositFlowPlace }) {
  const { hostId, sampleId, start, go } = place
  const { user } = useSession()
  const navigate = useNavigate()
  const cache = useQueryClient()
  const root = useRef<HTMLDivElement>(null)
  const [species, setSpecies] = useState('')
  const [message, setMessage] = useState('')
  const [moveTo, setMoveTo] = useState<'aliquotas' | 'registros' | null>(null)
  /** Only a sample made in this sitting says anything of the next one: an older one may be months old. */
  const [justSampled, setJustSampled] = useState<TypedForm>()
  const hostQuery = useCall('hosts.read', { id: hostId ?? 0 }, { enabled: !!hostId })
  const sampleQuery = useCall('samples.read', { id: sampleId ?? 0 }, { enabled: !!sampleId })
  const [host, sample] = [hostQuery.data, sampleQuery.data]

  const sampled = !!sample?.material_sample_id && !!sample.material_sample
  const open = {
    hospedeiro: true,
    amostragem: !!host || species !== '',
    aliquotas: sampled,
    diagnostico: sampled,
  }
  const tab = open[place.tab] ? place.tab : host ? 'amostragem' : 'hospedeiro'

  const clearing = useTimeout(() => setMessage(''), MESSAGE_MS)
  function say(text: string) {
    setMessage(text)
    clearing.clear()
    clearing.start()
  }

  const moveOn = useEffectEvent(() => {
    setMoveTo(null)
    if (moveTo === 'registros') void navigate('/registros', { state: AFTER_SAVING })
    else go({ tab: 'aliquotas' })
  })
  useEffect(() => {
    if (!moveTo) return
    const timer = setTimeout(moveOn, MOVE_ON_MS)
    return () => clearTimeout(timer)
  }, [moveTo])

  // A step that the page opens by itself takes the focus; one chosen on the tabs leaves it there.
  useEffect(() => {
    if (document.activeElement?.getAttribute('role') === 'tab' || tab === 'hospedeiro') return
    window.scrollTo({ top: 0 })
    const inputs = [...(root.current?.querySelectorAll<HTMLElement>(FIRST_INPUT) ?? [])]
    inputs.find((input) => input.checkVisibility())?.focus()
  }, [tab, place.sampleForm])

  function choose(next: string | null) {
    setMoveTo(null)
    go({ tab: DEPOSIT_TABS.find((name) => name === next) })
  }

  function onHostSaved(saved: Host, wasNew: boolean) {
    cache.setQueryData(['hosts.read', { id: saved.id }], saved)
    if (!wasNew) return
    say('Hospedeiro salvo! Agora preencha os dados da amostragem.')
    go({ hostId: saved.id, tab: 'amostragem' })
  }

  function onSampleSaved(saved: Sample, wasNew: boolean) {
    cache.setQueryData(['samples.read', { id: saved.id }], saved)
    if (!wasNew) return
    say(`Amostra salva! ID: ${saved.material_sample_id}. Agora cadastre as alíquotas.`)
    setJustSampled(pickTyped(toTypedForm('sample', saved), [...SAME_SITTING, ...CAPTURE_FIELDS]))
    go({ sampleId: saved.id })
    setMoveTo('aliquotas')
  }

  function openSample(id: number | null) {
    setMoveTo(null)
    const changes = {
      sampleForm: crypto.randomUUID(),
      start: { ...start, sample: justSampled ?? start.sample },
    }
    go({ sampleId: id, tab: id ? 'aliquotas' : 'amostragem' }, changes)
  }

  function nextHost() {
    const kept = {
      host: carriedOver('host', toTypedForm('host', host)),
      sample: pickTyped(justSampled ?? start.sample ?? {}, SAME_SITTING),
    }
    go({ hostId: null, sampleId: null, tab: 'hospedeiro' }, { flow: crypto.randomUUID(), start: kept })
  }

  const waiting = [hostId && hostQuery, sampleId && sampleQuery].find((query) => query && !query.data)
  if (waiting)
    return waiting.error ? <ErrorState error={waiting.error} onRetry={waiting.refetch} /> : <LoadingState />
  if (host?.is_owner === false)
    return (
      <EmptyState
        icon={IconLock}
        title="Apenas o responsável pelo hospedeiro pode cadastrar amostras nele."
      />
    )

  const linkTo = (to: DepositTab) => depositLink({ hostId, sampleId, tab: to })
  const ofSample = { materialSampleId: sample?.material_sample_id ?? '', sampleDate: sample?.event_date }
  return (
    <Tabs
      ref={root}
      value={tab === 'aliquotas' ? 'amostragem' : tab}
      onChange={choose}
      keepMountedMode="display-none"
    >
      {host && <HostBar host={host} sampleId={sampleId} onOpenSample={openSample} onNextHost={nextHost} />}
      <div style={{ position: 'relative' }}>
        <Tabs.List mb="xs">
          <Tabs.Tab value="hospedeiro" leftSection={stepIcon(!!host, true)}>
            Hospedeiro
          </Tabs.Tab>
          <Tabs.Tab
            value="amostragem"
            disabled={!open.amostragem}
            leftSection={stepIcon(sampled, open.amostragem)}
          >
            Amostragem
          </Tabs.Tab>
          <Tabs.Tab
            value="diagnostico"
            disabled={!open.diagnostico}
            leftSection={stepIcon(false, open.diagnostico)}
          >
            Diagnóstico
          </Tabs.Tab>
        </Tabs.List>
        <div role="status" style={{ position: 'absolute', top: 4, right: 0 }}>
          {message && (
            <Badge size="lg" radius="sm" leftSection={<IconCheck size={15} />}>
              {message}
            </Badge>
          )}
        </div>
      </div>

      <Tabs.Panel value="hospedeiro">
        <DraftLink value={linkTo('hospedeiro')}>
          <HostForm
            host={host}
            start={start.host ?? { institution_code: user?.institution ?? '' }}
            onSpecies={setSpecies}
            onSaved={onHostSaved}
          />
        </DraftLink>
      </Tabs.Panel>

      <Tabs.Panel value="amostragem">
        <Tabs
          variant="pills"
          value={tab === 'aliquotas' ? tab : 'amostragem'}
          onChange={choose}
          keepMountedMode="display-none"
        >
          <Tabs.List mb="xs">
            <Tabs.Tab value="amostragem" py={6}>
              Amostra/Tombamento
            </Tabs.Tab>
            <Tabs.Tab
              value="aliquotas"
              py={6}
              disabled={!open.aliquotas}
              leftSection={stepIcon(false, open.aliquotas)}
            >
              Alíquotas
            </Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="amostragem">
            <DraftLink value={linkTo('amostragem')}>
              <SampleForm
                key={place.sampleForm}
                host={host}
                sample={sample}
                start={start.sample}
                onSaved={onSampleSaved}
              />
            </DraftLink>
          </Tabs.Panel>
          <Tabs.Panel value="aliquotas">
            <DraftLink value={linkTo('aliquotas')}>
              {sampled && (
                <AliquotsEditor
                  {...ofSample}
                  onSaved={() => {
                    say('Alíquotas salvas! Agora prossiga com o diagnóstico.')
                    go({ tab: 'diagnostico' })
                  }}
                />
              )}
            </DraftLink>
          </Tabs.Panel>
        </Tabs>
      </Tabs.Panel>

      <Tabs.Panel value="diagnostico">
        <DraftLink value={linkTo('diagnostico')}>
          <DiagnosisSection
            {...ofSample}
            mode="create"
            onCreated={() => {
              say('Diagnóstico salvo com sucesso! Processo completo.')
              setMoveTo('registros')
            }}
          />
        </DraftLink>
      </Tabs.Panel>
    </Tabs>
  )
}
