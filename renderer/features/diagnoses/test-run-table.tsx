import { ActionIcon, Badge, Group, NativeSelect, Table, Text } from '@mantine/core'
import { IconX } from '@tabler/icons-react'
import { termLabel } from '../../../electron/domain/catalogue/vocabularies.ts'
import { checkWarnings } from '../../../electron/domain/catalogue/warnings.ts'
import { textOf } from '../../../electron/domain/deposit/typed-form.ts'
import { resultColor } from '../../../electron/domain/diagnoses/schemas.ts'
import { parseDate } from '../../../electron/domain/parse/date.ts'
import { Field, Fields, type FieldSet } from '../../ui/form/field.tsx'
import { doubtOf, type RunTest, targetOf, type TestRun } from './use-test-run.ts'

function TestLine({ run, test, index }: { run: TestRun; test: RunTest; index: number }) {
  const { vocabularies } = run.fields
  const path = `tests.${index}`
  const label = `linha ${index + 1}`
  const target = targetOf(test)
  const result = textOf(test.form.sample_attribute)
  const errors = Object.fromEntries(
    [...Object.keys(test.form), 'target'].map((name) => [name, run.fields.errors[`${path}.${name}`]]),
  )
  const date = parseDate(textOf(run.fields.values.event_date))
  const [early] = checkWarnings('diagnosis', { event_date: date.ok ? date.value : null }, target?.sample_date)
  const warnings = [early?.message, doubtOf(test)].filter(Boolean)
  const fields: FieldSet = {
    ...run.fields,
    values: test.form,
    errors,
    warnings: [],
    row: { path, label },
    set: (changes) => run.change(index, changes),
    setError: (name, message) => run.fields.setError(`${path}.${name}`, message),
  }

  return (
    <Fields value={fields}>
      <Table.Tr
        bg={
          !result || result === 'negativo' ? undefined : `var(--mantine-color-${resultColor(result)}-light)`
        }
      >
        <Table.Th scope="row">{index + 1}</Table.Th>
        <Table.Td>
          {test.choices.length > 1 || !target || errors.target ? (
            <NativeSelect
              size="xs"
              aria-label={`Tubo, ${label}`}
              data-path={`${path}.target`}
              error={errors.target}
              data={[
                ...(target ? [] : [{ value: '', label: 'Escolha o tubo' }]),
                ...test.choices.map(({ code }) => code),
              ]}
              value={test.code}
              onChange={(event) => run.change(index, { code: event.currentTarget.value })}
            />
          ) : (
            <Text size="xs">{test.code}</Text>
          )}
        </Table.Td>
        <Table.Td>
          <Group gap={6} style={{ rowGap: 0 }}>
            <Text size="xs">
              {[
                target?.host_label,
                termLabel(vocabularies.sample_type, target?.material_sample ?? ''),
                target?.lab_code,
              ]
                .filter(Boolean)
                .join(' · ')}
            </Text>
            {!!target?.tests && <Badge color="blue">Já testado</Badge>}
            {target?.tube_status && target.tube_status !== 'armazenado' && (
              <Badge color="orange">{termLabel(vocabularies.tube_status, target.tube_status)}</Badge>
            )}
          </Group>
          {warnings.map((warning) => (
            <Text key={warning} size="xs" c="orange">
              {warning}
            </Text>
          ))}
        </Table.Td>
        <Table.Td>
          <Field name="sample_attribute" bare />
        </Table.Td>
        <Table.Td>
          <Field name="ct" bare />
        </Table.Td>
        <Table.Td>
          {result === 'inconclusivo' && <Field name="inconclusive_reason" bare placeholder="Motivo" />}
          {(result === 'positivo' || test.form.agent_found) && (
            <Field name="agent_found" bare placeholder="Agente encontrado" />
          )}
        </Table.Td>
        <Table.Td>
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={`Tirar da corrida a ${label}`}
            onClick={() => run.remove(index)}
          >
            <IconX size={16} />
          </ActionIcon>
        </Table.Td>
      </Table.Tr>
    </Fields>
  )
}

export function TestRunTable({ run }: { run: TestRun }) {
  return (
    <Table layout="fixed" horizontalSpacing={4} verticalSpacing={3} mt={6}>
      <Table.Thead fz="xs">
        <Table.Tr>
          <Table.Th w={40}>Nº</Table.Th>
          <Table.Th w={330}>Tubo</Table.Th>
          <Table.Th>Hospedeiro e material</Table.Th>
          <Table.Th w={136}>Resultado</Table.Th>
          <Table.Th w={80}>Ct</Table.Th>
          <Table.Th w={200}>Agente ou motivo</Table.Th>
          <Table.Th w={44}>Tirar</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {run.tests.map((test, index) => (
          <TestLine key={textOf(test.form.uuid)} run={run} test={test} index={index} />
        ))}
      </Table.Tbody>
    </Table>
  )
}
