import { Button, Modal, NavLink, SimpleGrid, Text, TextInput, Title } from '@mantine/core'
import { useDebouncedValue, useDisclosure } from '@mantine/hooks'
import { IconSearch } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import { useNavigate } from 'react-router-dom'
import { termLabel } from '../../../electron/domain/catalogue/vocabularies.ts'
import { hostLabel } from '../../../electron/domain/hosts/schemas.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { call } from '../../ui/call.ts'
import { notifyError } from '../../ui/notify.tsx'
import { Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { addSampleLink, depositLink } from '../../ui/deposit-links.ts'

const SEARCH_DELAY_MS = 300
const SHOWN = 8

interface Choice {
  label: string
  description: string
  open(): unknown
}

function Choices({ choices }: { choices: Choice[] }) {
  if (choices.length === 0) {
    return (
      <Text size="sm" c="dimmed" py="sm">
        Nada encontrado.
      </Text>
    )
  }
  return (
    <>
      {choices.slice(0, SHOWN).map(({ open, ...text }, index) => (
        <NavLink key={index} component="button" py={4} px="xs" onClick={open} {...text} />
      ))}
      {choices.length > SHOWN && (
        <Text size="xs" c="dimmed" px="xs" mt={4}>
          Há mais resultados. Digite mais para encontrá-los.
        </Text>
      )}
    </>
  )
}

function SavedSearch({ onChosen }: { onChosen(link: string): void }) {
  const { sample_type: types } = useVocabularies()
  const [text, setText] = useState('')
  const [search] = useDebouncedValue(text.trim(), SEARCH_DELAY_MS)
  const hosts = useCall('hosts.search', { search }, { placeholderData: keepPreviousData })
  const samples = useCall('samples.search', { search }, { placeholderData: keepPreviousData })

  const openSample = (id: number) =>
    call('samples.read', { id }).then(
      (sample) => onChosen(depositLink({ hostId: sample.hospedeiro, sampleId: id, tab: 'aliquotas' })),
      notifyError,
    )

  return (
    <>
      <TextInput
        data-autofocus
        aria-label="Buscar hospedeiro ou amostra"
        placeholder="ID, número de catálogo, anilha, espécie ou projeto"
        leftSection={<IconSearch size={16} />}
        maxLength={200}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      <SimpleGrid cols={2} mt="sm" mih={430}>
        <div>
          <Title order={3} mb={4}>
            Nova amostra de um hospedeiro
          </Title>
          <Loaded query={hosts}>
            {(found) => (
              <Choices
                choices={found.map((host) => ({
                  label: hostLabel(host),
                  description: [
                    host.catalog_number,
                    host.project,
                    host.event_date && formatDate(host.event_date),
                  ]
                    .filter(Boolean)
                    .join(' · '),
                  open: () => onChosen(addSampleLink(host.id)),
                }))}
              />
            )}
          </Loaded>
        </div>
        <div>
          <Title order={3} mb={4}>
            Alíquotas e diagnóstico de uma amostra
          </Title>
          <Loaded query={samples}>
            {(found) => (
              <Choices
                choices={found.flatMap(({ id, material_sample_id: label, material_sample: type }) =>
                  id && label
                    ? [{ label, description: termLabel(types, type ?? ''), open: () => openSample(id) }]
                    : [],
                )}
              />
            )}
          </Loaded>
        </div>
      </SimpleGrid>
    </>
  )
}

/** Finds a host or a sample saved before, to carry on with it. */
export function OpenSavedButton() {
  const [opened, dialog] = useDisclosure()
  const navigate = useNavigate()
  return (
    <>
      <Button size="xs" variant="default" leftSection={<IconSearch size={16} />} onClick={dialog.open}>
        Continuar um registro
      </Button>
      <Modal opened={opened} onClose={dialog.close} title="Continuar um registro" size={860}>
        <SavedSearch
          onChosen={(link) => {
            dialog.close()
            void navigate(link)
          }}
        />
      </Modal>
    </>
  )
}
