import { Badge, Button, Card, Group, Stack, Text, ThemeIcon, Title } from '@mantine/core'
import { IconFileTypePdf } from '@tabler/icons-react'
import { type Item, itemsOf, LANGUAGES } from '../../../electron/domain/content/schemas.ts'
import { notifyError } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { useContent } from '../content/use-content.ts'
import { MANUAL } from './manual.ts'
import { useSaving } from './use-saving.ts'

const OPENING = { onError: (error: unknown) => notifyError(error) }

interface Action {
  loading: boolean
  onClick: () => void
}

type PdfCardProps = Pick<Item<'document'>, 'name' | 'description' | 'language'> & {
  open: Action
  save: Action
}

function PdfCard({ name, description, language, open, save }: PdfCardProps) {
  return (
    <Card component="article">
      <Group>
        <ThemeIcon size={48} radius="md" variant="light">
          <IconFileTypePdf size={28} stroke={1.5} />
        </ThemeIcon>
        <Stack gap={2} flex="1 1 260px">
          <Group gap="xs">
            <Title order={2}>{name}</Title>
            <Badge color="gray">{LANGUAGES[language]}</Badge>
          </Group>
          <Text size="sm" c="dimmed">
            {description}
          </Text>
        </Stack>
        <Group gap="xs">
          <Button variant="default" aria-label={`Abrir: ${name}`} {...open}>
            Abrir
          </Button>
          <Button aria-label={`Salvar PDF: ${name}`} {...save}>
            Salvar PDF
          </Button>
        </Group>
      </Group>
    </Card>
  )
}

function ManualCard() {
  const open = useAction('tutorials.openManual', OPENING)
  const save = useSaving('tutorials.saveManual')
  return (
    <PdfCard
      name="Manual do BIONABIO"
      language="pt"
      description={`Todos os guias ilustrados em um só arquivo, pronto para imprimir: ${MANUAL.guides.map(({ title }) => title.toLowerCase()).join('; ')}.`}
      open={{ loading: open.isPending, onClick: () => open.mutate() }}
      save={{ loading: save.isPending, onClick: () => save.mutate() }}
    />
  )
}

function DocumentCard({ document: { id, name, description, language } }: { document: Item<'document'> }) {
  const open = useAction('contentFiles.open', OPENING)
  const save = useSaving('contentFiles.save')
  return (
    <PdfCard
      name={name}
      language={language}
      description={description}
      open={{ loading: open.isPending, onClick: () => open.mutate({ id }) }}
      save={{ loading: save.isPending, onClick: () => save.mutate({ id }) }}
    />
  )
}

export function MaterialTab() {
  const documents = itemsOf(useContent(), 'document')
  return (
    <Stack gap="sm">
      <ManualCard />
      {documents.map((document) => (
        <DocumentCard key={document.id} document={document} />
      ))}
      {documents.length === 0 && (
        <Text size="sm" c="dimmed">
          Relatórios em português e em espanhol aparecem aqui quando a administração da rede os publica.
        </Text>
      )}
    </Stack>
  )
}
