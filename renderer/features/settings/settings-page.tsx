import { Button, Group, NumberInput, SegmentedControl, Text } from '@mantine/core'
import { Suspense, useState } from 'react'
import { IDLE_MINUTES } from '../../../electron/domain/session/idle.ts'
import type { ColorScheme } from '../../../preload/app-state.ts'
import { useSlot } from '../../ui/slot.tsx'
import { useAppState } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { Page, Panel } from '../../ui/page.tsx'
import { LoadingState } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { ChangeConnectionButton } from '../setup/change-connection-button.tsx'
import { describeConnection } from '../setup/describe-connection.ts'

const MANAGED = 'Definido pela equipe de TI.'
const SCHEMES: { value: ColorScheme; label: string }[] = [
  { value: 'auto', label: 'Como no sistema' },
  { value: 'light', label: 'Claro' },
  { value: 'dark', label: 'Escuro' },
]

function IdleForm() {
  const { settings, managed } = useAppState()
  const [minutes, setMinutes] = useState<number | string>(settings.idleMinutes)
  const save = useAction('settings.setIdleMinutes', {
    onSuccess: () => notifySuccess('Tempo de bloqueio salvo.'),
  })
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        save.mutate(Number(minutes))
      }}
    >
      <NumberInput
        label="Minutos sem uso até bloquear"
        description={managed.idleMinutes ? MANAGED : undefined}
        min={IDLE_MINUTES.min}
        max={IDLE_MINUTES.max}
        clampBehavior="none"
        allowDecimal={false}
        hideControls
        disabled={managed.idleMinutes}
        value={minutes}
        error={save.error?.message}
        onChange={(value) => {
          setMinutes(value)
          save.reset()
        }}
        styles={{ wrapper: { width: 110 } }}
        inputContainer={(input) => (
          <Group gap="xs" align="flex-start">
            {input}
            {!managed.idleMinutes && (
              <Button type="submit" variant="default" disabled={minutes === settings.idleMinutes}>
                Salvar
              </Button>
            )}
          </Group>
        )}
      />
    </form>
  )
}

export default function SettingsPage() {
  const { connection, settings, managed, session } = useAppState()
  const sections = useSlot('settingsSections')
  return (
    <Page
      title="Configurações"
      description="Valem para todas as pessoas que usam esta conta do computador."
      width={820}
    >
      <Panel title="Onde ficam os dados" actions={<ChangeConnectionButton label="Alterar" />}>
        <Text size="sm">
          {describeConnection(connection)}. {managed.server && MANAGED}
          {connection.lab && `Código de pareamento: ${connection.lab.pairingCode}.`}
        </Text>
      </Panel>
      <Panel title="Aparência">
        <SegmentedControl
          aria-label="Tema"
          w="fit-content"
          data={SCHEMES}
          value={settings.colorScheme}
          onChange={(scheme) => void call('settings.setColorScheme', scheme)}
        />
      </Panel>
      {session.user && (
        <Panel
          title="Bloqueio automático"
          description="A sessão também é bloqueada ao suspender o computador e com Ctrl+L."
        >
          <IdleForm />
        </Panel>
      )}
      {sections.map((section) => (
        <Panel key={section.id} title={section.label}>
          <Suspense fallback={<LoadingState height={60} />}>
            <section.component />
          </Suspense>
        </Panel>
      ))}
    </Page>
  )
}
