import { Flex, NavLink, Paper, Stack } from '@mantine/core'
import { Suspense } from 'react'
import { Link, Navigate, useParams } from 'react-router-dom'
import { useSlot } from '../../ui/slot.tsx'
import { Page } from '../../ui/page.tsx'
import { EmptyState, LoadingState } from '../../ui/states.tsx'

/** The frame around the sections that features declare. */
export default function AdministrationPage() {
  const sections = useSlot('adminSections')
  const params = useParams()
  const [first] = sections
  const active = sections.find(({ id }) => id === params.section)
  if (!first) return <EmptyState title="Este servidor não é administrado pelo aplicativo" />
  if (!active) return <Navigate to={`/administracao/${first.id}`} replace />

  return (
    <Page title="Administração">
      <Flex gap="md" align={{ sm: 'flex-start' }} direction={{ base: 'column', sm: 'row' }}>
        <Paper component="nav" aria-label="Administração" withBorder p={6} w={{ sm: 220 }} flex="none">
          {sections.map((section) => (
            <NavLink
              key={section.id}
              component={Link}
              to={`/administracao/${section.id}`}
              label={section.label}
              leftSection={section.icon && <section.icon size={17} stroke={1.7} />}
              aria-current={section === active ? 'page' : undefined}
              bdrs="sm"
              py={6}
            />
          ))}
        </Paper>
        <Stack flex={1} miw={0} gap="sm">
          <Suspense key={active.id} fallback={<LoadingState />}>
            <active.component />
          </Suspense>
        </Stack>
      </Flex>
    </Page>
  )
}
