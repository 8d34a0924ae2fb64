import { Alert, Button, Group, Text } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { RANKS } from '../../../electron/domain/catalogue/host.ts'
import { pickTyped, textOf, toTypedForm } from '../../../electron/domain/deposit/typed-form.ts'
import { type Host, hostLabel } from '../../../electron/domain/hosts/schemas.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { useCall } from '../../ui/use-call.ts'
import { useFields } from '../../ui/form/field.tsx'

const LOOK_UP_DELAY_MS = 300
const SHOWN = 4

function describe(capture: Host): string {
  const place = [capture.event_date && formatDate(capture.event_date), capture.municipality].filter(Boolean)
  return `${hostLabel(capture)} (${place.join(', ')})`
}

/** The other captures of the animal that carries the typed band or microchip. */
export function Recaptures({ hostId }: { hostId?: number }) {
  const { values, set } = useFields()
  const [mark] = useDebouncedValue(textOf(values.individual_mark).slice(0, 100), LOOK_UP_DELAY_MS)
  const { data = [] } = useCall('hosts.captures', { mark }, { enabled: mark !== '' })
  const captures = data.filter(({ id }) => id !== hostId)
  const [latest] = captures
  if (!latest) return null
  const species = textOf(values.scientific_name)
  const differs = species !== '' && species !== latest.scientific_name
  return (
    <Alert role="status" color={differs ? 'orange' : 'blue'} py={6} px="sm" mt="xs">
      <Group gap="xs" wrap="nowrap">
        <Text size="sm" flex={1}>
          <b>Recaptura.</b> Esta marca também está em {captures.slice(0, SHOWN).map(describe).join('; ')}
          {captures.length > SHOWN && ` e em mais ${captures.length - SHOWN}`}.
          {differs && ' A espécie é outra: confira a marca e a identificação.'}
        </Text>
        {species !== latest.scientific_name && (
          <Button
            size="compact-sm"
            variant="default"
            onClick={() => set(pickTyped(toTypedForm('host', latest), ['scientific_name', 'sex', ...RANKS]))}
          >
            Usar espécie e sexo
          </Button>
        )}
      </Group>
    </Alert>
  )
}
