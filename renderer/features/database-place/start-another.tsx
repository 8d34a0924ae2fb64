import { Anchor, Text } from '@mantine/core'
import { call } from '../../ui/call.ts'
import { confirm } from '../../ui/confirm.tsx'
import { notifyError } from '../../ui/notify.tsx'

async function startAnother(): Promise<void> {
  const confirmed = await confirm({
    title: 'Começar um banco vazio',
    message: 'Os registros da outra conta continuam lá, e não aparecerão no banco novo.',
    confirmLabel: 'Começar',
    danger: true,
  })
  if (confirmed) await call('database.startAnother').catch(notifyError)
}

export default function StartAnother() {
  return (
    <Text size="sm">
      Aquele banco não é mais usado?{' '}
      <Anchor component="button" type="button" inherit onClick={() => void startAnother()}>
        Começar um banco vazio
      </Anchor>
    </Text>
  )
}
