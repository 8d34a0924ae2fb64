import { Group, Text, Title } from '@mantine/core'
import type { ReactNode } from 'react'
import icon from '../../resources/icon.svg'
import classes from './hero.module.css'

/** The banner at the head of a public page. It is dark green in both themes. */
export function Hero({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Group className={classes.hero} wrap="nowrap" justify="space-between">
      <div>
        <Title className={classes.title}>{title}</Title>
        <Text className={classes.lead}>{children}</Text>
      </div>
      <img className={classes.mark} src={icon} alt="" />
    </Group>
  )
}
