import { Alert, Button, Group, Text } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import type { ReactNode } from 'react'
import { RANKS } from '../../../electron/domain/catalogue/host.ts'
import { pickTyped, textOf, toTypedForm } from '../../../electron/domain/deposit/typed-form.ts'
import { animalId, isSameAnimal, markInstitution, markKey } from '../../../electron/domain/hosts/animal.ts'
import type { Host } from '../../../electron/domain/hosts/schemas.ts'
import { fold } from '../../../electron/domain/text.ts'
import { useFields } from '../../ui/form/field.tsx'
import { useCall } from '../../ui/use-call.ts'
import { describeCaptures } from './other-captures.tsx'

const LOOK_UP_DELAY_MS = 300
const SHOWN_ANIMALS = 3

function Notice({ color, action, children }: { color: string; action?: ReactNode; children: ReactNode }) {
  return (
    <Alert role="status" color={color} py={6} px="sm" mt="xs">
      <Group gap="xs" wrap="nowrap">
        <Text size="sm" flex={1}>
          {children}
        </Text>
        {action}
      </Group>
    </Alert>
  )
}

/** The other captures of the animal that carries the typed mark or, failing those, the animals that it may be. */
export function Recaptures({ hostId }: { hostId?: number }) {
  const { values, set } = useFields()
  const typed = {
    individual_mark: textOf(values.individual_mark),
    scientific_name: textOf(values.scientific_name),
    institution_code: textOf(values.institution_code),
    mark_institution: textOf(values.mark_institution),
    animal_link: textOf(values.animal_link),
  }
  const [mark] = useDebouncedValue(typed.individual_mark.slice(0, 100), LOOK_UP_DELAY_MS)
  const { data = [] } = useCall('hosts.captures', { mark }, { enabled: markKey(mark) !== null })
  const captures = data.filter(
    (capture) => capture.id !== hostId && markKey(capture.individual_mark) === markKey(typed.individual_mark),
  )
  const same = captures.filter((capture) => isSameAnimal(typed, capture))
  if (same.length > 0) {
    return (
      <Notice color="blue">
        <b>Recaptura.</b> Este animal também está em {describeCaptures(same)}.
      </Notice>
    )
  }

  const isOurs = (capture: Host) => fold(markInstitution(capture)) === fold(typed.institution_code)
  const hasSpecies = (capture: Host) => fold(capture.scientific_name ?? '') === fold(typed.scientific_name)
  // Another institution's animal of another species only happens to have the same number.
  const likely = captures.filter(
    (capture) => isOurs(capture) || hasSpecies(capture) || !typed.scientific_name,
  )
  return [...Map.groupBy(likely, animalId)].slice(0, SHOWN_ANIMALS).map(([id, animal]) => {
    const [latest] = animal
    if (!latest) return null
    const identity = hasSpecies(latest)
      ? {}
      : pickTyped(toTypedForm('host', latest), ['scientific_name', 'sex', ...RANKS])
    const confirm = (
      <Button
        size="compact-sm"
        variant="default"
        onClick={() => set({ ...identity, mark_institution: isOurs(latest) ? '' : markInstitution(latest) })}
      >
        É o mesmo animal
      </Button>
    )
    return (
      <Notice key={id} color="orange" action={confirm}>
        <b>Possível recaptura.</b> Esta marca também está em {describeCaptures(animal)}
        {!isOurs(latest) && `, da instituição ${markInstitution(latest)}`}.
        {typed.scientific_name &&
          `${hasSpecies(latest) ? '' : ' A espécie é outra.'} Sem a sua confirmação, contam como dois animais.`}
      </Notice>
    )
  })
}
