import { Box } from '@mantine/core'
import { Field, FieldGrid, useFields } from '../../ui/form/field.tsx'
import { Section } from '../../ui/form/form-frame.tsx'

export function CollectionSection() {
  const deposited = useFields().values.depositado_colecao === true
  return (
    <Section title="Tombamento">
      <Box py={6}>
        <Field name="depositado_colecao" />
      </Box>
      {deposited && (
        <FieldGrid>
          <Field name="colecao_instituicao" span={2} />
          <Field name="colecao_local" span={2} required />
          <Field name="colecao_host_id" span={2} />
          <Field name="colecao_uf" />
          <Field name="colecao_municipio" span={2} />
          <Field name="colecao_latitude" />
          <Field name="colecao_longitude" />
          <Field name="colecao_data" required />
          <Field name="colecao_tipo_material" required />
          <Field name="colecao_preservacao" required />
          <Field name="colecao_armazenamento" span={2} required />
          <Field name="colecao_status" span={2} required />
          <Field name="colecao_voucher" span={2} placeholder="Automático, se ficar em branco" />
          <Field name="colecao_numero" span={2} placeholder="Automático, se ficar em branco" />
          <Field name="colecao_responsavel" span={2} />
          <Field name="colecao_observacoes" span={4} />
        </FieldGrid>
      )}
    </Section>
  )
}
