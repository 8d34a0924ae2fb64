import { Button, Group, Stack, Text, TextInput } from '@mantine/core'
import { useState } from 'react'
import type { UpdateState } from '../../../preload/channels/updates.ts'
import { useAppState, useSession } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'
import { useAction } from '../../ui/use-call.ts'
import { RestartButton } from './restart-button.tsx'
import { useUpdateState } from './use-update-state.ts'

function describe({ status, version, percent, failure }: UpdateState): string {
  return {
    unsupported: 'Esta cópia não veio de um instalador, e por isso não se atualiza sozinha.',
    off: 'Sem um endereço de atualizações, o aplicativo não consulta nenhum servidor.',
    checking: 'Procurando atualizações…',
    current: 'Não há versão mais nova.',
    downloading: `Baixando a versão ${version} (${Math.round(percent)}%)…`,
    ready: `A versão ${version} foi baixada.`,
    failed: failure ?? '',
  }[status]
}

function FeedForm({ feedUrl, managed }: Pick<UpdateState, 'feedUrl' | 'managed'>) {
  const [address, setAddress] = useState(feedUrl ?? '')
  const save = useAction('updates.setFeed')
  const example = useAppState().connection.mode === 'example'
  const editable = useSession().isAdmin && !example && !managed
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        save.mutate(address)
      }}
    >
      <TextInput
        label="Endereço das atualizações"
        placeholder="https://"
        description={
          managed
            ? 'Definido pela equipe de TI.'
            : 'Só um administrador pode alterá-lo. Use apenas um endereço de sua confiança.'
        }
        disabled={!editable}
        value={address}
        error={save.error?.message}
        onChange={(event) => {
          setAddress(event.currentTarget.value)
          save.reset()
        }}
        styles={{ wrapper: { flex: 1 } }}
        inputContainer={(input) => (
          <Group gap="xs" align="flex-start">
            {input}
            {editable && (
              <Button type="submit" variant="default" disabled={address === (feedUrl ?? '')}>
                Salvar endereço
              </Button>
            )}
          </Group>
        )}
      />
    </form>
  )
}

export default function UpdatesSection() {
  const update = useUpdateState()
  const { version } = useAppState()
  if (!update) return null
  return (
    <Stack gap="sm">
      <Group justify="space-between" gap="xs">
        <Text size="sm" role="status">
          Versão instalada: {version}. {describe(update)}
        </Text>
        {update.status === 'ready' && <RestartButton busy={update.busy} />}
        {(update.status === 'current' || update.status === 'failed') && (
          <Button size="compact-sm" variant="default" onClick={() => void call('updates.check')}>
            Verificar agora
          </Button>
        )}
      </Group>
      {update.status !== 'unsupported' && <FeedForm feedUrl={update.feedUrl} managed={update.managed} />}
    </Stack>
  )
}
