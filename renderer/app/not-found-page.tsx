import { Button, Stack, Text, Title } from '@mantine/core'
import { Link } from 'react-router-dom'

export function NotFoundPage() {
  return (
    <Stack align="center" justify="center" gap="xs" flex={1} p="xl">
      <Title order={1} lang="en">
        404 - Page Not Found
      </Title>
      <Text c="dimmed" lang="en">
        The page you&apos;re looking for doesn&apos;t exist.
      </Text>
      <Button component={Link} to="/" variant="default" mt="sm">
        Voltar ao início
      </Button>
    </Stack>
  )
}
