import { Button, Menu } from '@mantine/core'
import { IconPrinter } from '@tabler/icons-react'
import { notifyError, notifySaved, notifySuccess } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

export function PrintMenu({ uuid }: { uuid: string }) {
  const print = useAction('records.printAnimal', {
    onError: (error) => notifyError(error, 'A ficha não foi impressa'),
    onSuccess(outcome) {
      if (outcome === 'printed') notifySuccess('Enviado para a impressora.')
      else if (outcome) notifySaved(outcome)
    },
  })
  return (
    <Menu withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button variant="default" loading={print.isPending} leftSection={<IconPrinter size={16} />}>
          Imprimir ficha
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => print.mutate({ uuid, output: 'printer' })}>Na impressora…</Menu.Item>
        <Menu.Item onClick={() => print.mutate({ uuid, output: 'pdf' })}>Salvar em PDF…</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  )
}
