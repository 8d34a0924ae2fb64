import { Button, Card, Flex, Group, List, Loader, Stack, Text, Title } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { IconMicroscope, IconSearchOff } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import type { Laboratory, LaboratoryFilter } from '../../../electron/domain/laboratories/schemas.ts'
import { formatCount } from '../../ui/format.ts'
import { Page, Panel } from '../../ui/page.tsx'
import { EmptyState, ErrorAlert } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { ContactEmail } from '../content/contact-email.tsx'
import { ContactDialog } from './contact-dialog.tsx'
import { FinderFilters } from './finder-filters.tsx'
import { ContactLine, OfferTags } from './laboratory-parts.tsx'

const TYPING_PAUSE_MS = 300

function NoLaboratories({ filtered }: { filtered: boolean }) {
  return (
    <Card>
      {filtered ? (
        <EmptyState
          icon={IconSearchOff}
          title="Nenhum laboratório encontrado"
          description="Tente ajustar os filtros para encontrar laboratórios adequados."
        />
      ) : (
        <EmptyState
          icon={IconMicroscope}
          color="forest"
          title="Laboratórios em breve"
          description="O seu laboratório faz diagnóstico em fauna silvestre? Fale com a administração do BIONABIO e faça parte da rede."
        >
          <ContactEmail size="sm" />
        </EmptyState>
      )}
    </Card>
  )
}

function AboutTheNetwork() {
  return (
    <Panel title="Sobre a rede de laboratórios">
      <List size="sm" spacing="xs">
        <List.Item>
          Os laboratórios desta lista não recebem financiamento da rede para fazer diagnósticos.
        </List.Item>
        <List.Item>O transporte e os custos são combinados diretamente entre as partes.</List.Item>
        <List.Item>
          A rede não se responsabiliza pelo transporte, pelo armazenamento nem pelos testes.
        </List.Item>
      </List>
    </Panel>
  )
}

export default function FinderPage() {
  const [typed, setTyped] = useState<LaboratoryFilter>({})
  const [settledSearch] = useDebouncedValue(typed.search?.trim(), TYPING_PAUSE_MS)
  const filter = { ...typed, search: (typed.search && settledSearch) || undefined }
  const found = useCall('laboratories.find', filter, { placeholderData: keepPreviousData })
  const { count, results } = (!found.isError && found.data) || { count: 0, results: [] }
  const register = useAction('laboratories.contact')
  const [contacting, setContacting] = useState<Laboratory | null>(null)

  /** The dialog does not wait for the count, which a slow server or an import could hold up. */
  function contact(laboratory: Laboratory) {
    register.mutate({ id: laboratory.id })
    setContacting(laboratory)
  }

  return (
    <Page
      width={1240}
      title="Encontre um Laboratório"
      description="Laboratórios parceiros que fazem diagnóstico em amostras de fauna silvestre."
    >
      <FinderFilters filter={typed} onChange={setTyped} />
      <Flex gap="md" direction={{ base: 'column', md: 'row' }} align={{ md: 'flex-start' }}>
        <Stack component="section" gap="xs" flex={1} miw={0}>
          <Group gap="sm" mih={28}>
            <Title order={2}>Laboratórios disponíveis ({formatCount(count)})</Title>
            {found.isFetching && (
              <Group role="status" gap={6} c="dimmed">
                <Loader size={14} />
                Buscando...
              </Group>
            )}
          </Group>
          {found.isError && (
            <>
              <ErrorAlert error={found.error} />
              <Button variant="default" w="fit-content" onClick={() => void found.refetch()}>
                Tentar novamente
              </Button>
            </>
          )}
          {found.isSuccess && !found.isPlaceholderData && results.length === 0 && (
            <NoLaboratories filtered={Object.values(filter).some(Boolean)} />
          )}
          {results.map((laboratory) => (
            <Card key={laboratory.id} component="article" py="sm">
              <Group justify="space-between" wrap="nowrap">
                <Stack gap={4} miw={0}>
                  <Text component="h3" fw={600}>
                    {laboratory.laboratorio}
                  </Text>
                  <ContactLine laboratory={laboratory} />
                  <OfferTags laboratory={laboratory} />
                </Stack>
                <Button
                  variant="light"
                  flex="none"
                  aria-label={`Contatar ${laboratory.laboratorio}`}
                  onClick={() => contact(laboratory)}
                >
                  Contatar
                </Button>
              </Group>
            </Card>
          ))}
        </Stack>
        <Stack w={{ md: 280 }} mt={{ md: 38 }} flex="none">
          <AboutTheNetwork />
        </Stack>
      </Flex>
      {contacting && <ContactDialog listed={contacting} onClose={() => setContacting(null)} />}
    </Page>
  )
}
