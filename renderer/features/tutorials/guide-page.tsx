import { Button, Flex, Group, NavLink, Paper, Stack } from '@mantine/core'
import { IconArrowLeft, IconArrowRight, IconDownload } from '@tabler/icons-react'
import { Link, Navigate, useParams } from 'react-router-dom'
import { Page } from '../../ui/page.tsx'
import { Markdown } from '../content/markdown.tsx'
import { MANUAL } from './manual.ts'
import { useSaving } from './use-saving.ts'

export default function GuidePage() {
  const { slug } = useParams()
  const save = useSaving('tutorials.saveManual')
  const { guides, images } = MANUAL
  const guide = guides.find((candidate) => candidate.slug === slug)
  if (!guide) return <Navigate to="/tutoriais" replace />
  const next = guides[guides.indexOf(guide) + 1]

  const actions = (
    <>
      <Button component={Link} to="/tutoriais" variant="default" leftSection={<IconArrowLeft size={16} />}>
        Guias e Apoio
      </Button>
      <Button
        variant="default"
        leftSection={<IconDownload size={16} />}
        loading={save.isPending}
        onClick={() => save.mutate()}
      >
        Salvar o manual em PDF
      </Button>
    </>
  )

  return (
    <Page width={1240} title={guide.title} description={guide.summary} actions={actions}>
      <Flex gap="md" direction={{ base: 'column', md: 'row' }} align={{ md: 'flex-start' }}>
        <Paper
          component="nav"
          aria-label="Guias"
          withBorder
          p={6}
          w={{ md: 250 }}
          flex="none"
          pos={{ md: 'sticky' }}
          top="calc(var(--app-header-height) + 16px)"
        >
          {guides.map((other, index) => (
            <NavLink
              key={other.slug}
              component={Link}
              to={`/tutoriais/${other.slug}`}
              label={other.title}
              leftSection={index + 1}
              aria-current={other === guide ? 'page' : undefined}
              bdrs="sm"
            />
          ))}
        </Paper>
        <Stack flex={1} miw={0} gap="sm">
          <Paper component="article" withBorder p="lg">
            <Markdown blocks={guide.blocks} images={images} />
          </Paper>
          {next && (
            <Group justify="flex-end">
              <Button
                component={Link}
                to={`/tutoriais/${next.slug}`}
                variant="light"
                rightSection={<IconArrowRight size={16} />}
              >
                Próximo guia: {next.title}
              </Button>
            </Group>
          )}
        </Stack>
      </Flex>
    </Page>
  )
}
