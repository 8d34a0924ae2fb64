import { Button, Group, Modal, PasswordInput, Radio, Stack, TagsInput, Text } from '@mantine/core'
import { useState } from 'react'
import { useSession } from '../../ui/app-state.ts'
import { useServerConfirmation } from '../../ui/server-confirmation.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'

export function TakeDialog({ onClose }: { onClose(): void }) {
  const [scope, setScope] = useState('all')
  const [projects, setProjects] = useState<string[]>([])
  const [password, setPassword] = useState('')
  const server = useServerConfirmation(useSession().user?.email ?? '')
  const options = useCall('records.filterOptions', undefined, { enabled: scope === 'some' })
  const take = useAction('field.take', { onError: (error): void => server.onError(error) })
  const { confirmedServer } = server
  function close() {
    take.cancel()
    onClose()
  }
  return (
    <Modal opened size={520} title="Levar para o campo" closeOnClickOutside={false} onClose={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          take.mutate({ projects: scope === 'all' ? null : projects, password, confirmedServer })
        }}
      >
        <Stack gap="sm">
          <Radio.Group label="O que levar" value={scope} onChange={setScope}>
            <Stack gap={6} mt={6}>
              <Radio value="all" label="Todo o meu trabalho, e o dos meus grupos" disabled={take.isPending} />
              <Radio value="some" label="Só alguns projetos" disabled={take.isPending} />
            </Stack>
          </Radio.Group>
          {scope === 'some' && (
            <TagsInput
              label="Projetos"
              description="Escolha na lista, ou digite o nome de um projeto que começa nesta viagem."
              splitChars={[]}
              disabled={take.isPending}
              data={options.data?.projetos ?? []}
              value={projects}
              onChange={setProjects}
            />
          )}
          {server.notice}
          <PasswordInput
            label="Sua senha"
            description="Com ela você entrará neste computador sem rede."
            data-autofocus
            readOnly={take.isPending}
            value={password}
            onChange={(event) => setPassword(event.currentTarget.value)}
            {...server.field}
          />
          <ErrorAlert error={take.error ?? options.error} />
          <Text size="sm" role="status">
            {take.isPending
              ? 'Copiando os registros e os anexos. Mantenha este computador na rede até o fim.'
              : 'O BIONABIO deste computador passará a usar a cópia. O que você digitou e não salvou fica aqui, à espera da volta ao laboratório.'}
          </Text>
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={close}>
              Cancelar
            </Button>
            <Button type="submit" loading={take.isPending}>
              Fazer a cópia
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  )
}
