import { Button, Group, Text } from '@mantine/core'
import { modals } from '@mantine/modals'
import { IconHelpCircle } from '@tabler/icons-react'

const TOPICS = {
  arctos: {
    title: 'O que é Arctos?',
    text: [
      'O Arctos é uma base de dados pública de coleções biológicas, usada por museus e biorrepositórios.',
      'Escolher "Sim" apenas marca o registro. Nada é enviado agora: os registros marcados entram no arquivo para o Arctos, que você gera em Exportar e entrega à sua coleção.',
    ],
  },
  aliquots: {
    title: 'O que é uma alíquota?',
    text: [
      'É cada porção em que a amostra foi dividida, guardada no seu próprio tubo. Se a amostra não foi dividida, cadastre uma só.',
      'Para vários tubos iguais, preencha uma linha e use "Repetir a última". Só as linhas marcadas como Nova ou Modificada são salvas.',
    ],
  },
}

export function HelpButton({ topic }: { topic: keyof typeof TOPICS }) {
  const { title, text } = TOPICS[topic]
  function open() {
    const id = modals.open({
      title,
      zIndex: 400,
      children: (
        <>
          {text.map((paragraph) => (
            <Text key={paragraph} size="sm" mb="sm">
              {paragraph}
            </Text>
          ))}
          <Group justify="flex-end">
            <Button data-autofocus onClick={() => modals.close(id)}>
              Entendi
            </Button>
          </Group>
        </>
      ),
    })
  }
  return (
    <Button size="compact-xs" variant="subtle" leftSection={<IconHelpCircle size={14} />} onClick={open}>
      {title}
    </Button>
  )
}
