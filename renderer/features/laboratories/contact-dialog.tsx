import { Alert, Button, CopyButton, Group, Modal, Stack, Text } from '@mantine/core'
import { IconBulb, IconMail } from '@tabler/icons-react'
import { type Laboratory, mailLink } from '../../../electron/domain/laboratories/schemas.ts'
import { openLink } from '../../ui/external-link.tsx'
import { useCall } from '../../ui/use-call.ts'
import { OfferTags, placeOf } from './laboratory-parts.tsx'

function Contact({ label, value }: { label: string; value: string | null }) {
  return (
    <Group justify="space-between" wrap="nowrap">
      <div>
        <Text size="xs" c="dimmed">
          {label}
        </Text>
        <Text size="sm" fw={value ? 600 : undefined} style={{ overflowWrap: 'anywhere' }}>
          {value ?? 'Não informado'}
        </Text>
      </div>
      {value && (
        <CopyButton value={value}>
          {({ copied, copy }) => (
            <Button size="xs" variant="default" flex="none" aria-label={`Copiar: ${label}`} onClick={copy}>
              {copied ? 'Copiado' : 'Copiar'}
            </Button>
          )}
        </CopyButton>
      )}
    </Group>
  )
}

/** It opens on what the list holds, and takes the server's latest contacts when they arrive. */
export function ContactDialog({ listed, onClose }: { listed: Laboratory; onClose: () => void }) {
  const { data: laboratory = listed } = useCall('laboratories.get', { id: listed.id }, { gcTime: 0 })
  const mail = mailLink(laboratory.contato1)
  return (
    <Modal opened title={`Contatar ${laboratory.laboratorio}`} size={540} onClose={onClose}>
      <Stack gap="sm">
        <Contact label="E-mail" value={laboratory.contato1} />
        <Contact label="Telefone" value={laboratory.contato2} />
        {placeOf(laboratory) && <Contact label="Local" value={placeOf(laboratory)} />}
        <OfferTags laboratory={laboratory} />
        <Alert role="note" p="sm" icon={<IconBulb size={18} />}>
          Dica: entre em contato diretamente com o laboratório para verificar a disponibilidade e o custo dos
          diagnósticos.
        </Alert>
        <Group justify="flex-end" gap="xs">
          <Button variant="default" data-autofocus onClick={onClose}>
            Fechar
          </Button>
          {mail && (
            <Button leftSection={<IconMail size={16} />} onClick={() => openLink(mail)}>
              Escrever e-mail
            </Button>
          )}
        </Group>
      </Stack>
    </Modal>
  )
}
