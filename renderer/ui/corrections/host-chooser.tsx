import { Box, Radio, Stack, Text, TextInput } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { useState } from 'react'
import { type Host, hostLabel } from '../../../electron/domain/hosts/schemas.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { Loaded } from '../states.tsx'
import { useCall } from '../use-call.ts'

const SEARCH_DELAY_MS = 250

interface HostChooserProps {
  label: string
  /** The id of the host that the dialog is about. */
  except: number
  value: Host | null
  onChange(host: Host | null): void
}

function describe({ catalog_number, event_date, municipality, project }: Host): string {
  return [catalog_number, event_date && formatDate(event_date), municipality, project]
    .filter(Boolean)
    .join(' · ')
}

/** Finds one of the person's own hosts. A new search drops the choice, so that what is chosen is always in sight. */
export function HostChooser({ label, except, value, onChange }: HostChooserProps) {
  const [typed, setTyped] = useState('')
  const [search] = useDebouncedValue(typed.trim(), SEARCH_DELAY_MS)
  const found = useCall('hosts.search', { search })
  return (
    <>
      <TextInput
        label={label}
        placeholder="ID, número de catálogo, anilha ou espécie"
        data-autofocus
        maxLength={100}
        value={typed}
        onChange={(event) => {
          setTyped(event.currentTarget.value)
          onChange(null)
        }}
      />
      <Box h={190} p={4} style={{ overflowY: 'auto' }}>
        <Loaded query={found} height={150}>
          {(all) => {
            const hosts = all.filter((host) => host.id !== except && host.is_owner)
            return hosts.length === 0 ? (
              <Text size="sm" c="dimmed">
                Nenhum outro hospedeiro seu foi encontrado.
              </Text>
            ) : (
              <Stack gap={8} role="radiogroup" aria-label="Hospedeiros encontrados">
                {hosts.map((host) => (
                  <Radio
                    key={host.id}
                    name="host"
                    label={hostLabel(host)}
                    description={describe(host)}
                    checked={host.id === value?.id}
                    disabled={search !== typed.trim()}
                    onChange={() => onChange(host)}
                  />
                ))}
              </Stack>
            )
          }}
        </Loaded>
      </Box>
    </>
  )
}
