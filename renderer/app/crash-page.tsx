import { Button, Group, Stack, Text, Title } from '@mantine/core'
import { useEffect } from 'react'
import { useRouteError } from 'react-router-dom'
import { GENERAL_ERRORS } from '../../electron/domain/app-error.ts'
import { call } from '../ui/call.ts'
import { reportFault } from './report-fault.ts'

export function CrashPage() {
  const error = useRouteError()
  useEffect(() => reportFault(error), [error])
  return (
    <Stack role="alert" align="center" justify="center" gap="xs" flex={1} mih={400} p="xl">
      <Title order={1}>Esta tela encontrou um problema</Title>
      <Text c="dimmed">{GENERAL_ERRORS.UNKNOWN_ERROR} O que já foi salvo continua guardado.</Text>
      <Group mt="sm">
        <Button onClick={() => location.reload()}>Recarregar</Button>
        <Button variant="default" onClick={() => void call('app.showLog')}>
          Mostrar o arquivo de log
        </Button>
      </Group>
    </Stack>
  )
}
