// The translations are model-written.
export const en = {
  monsters_peg_with_disks: 'Monster {peg}, holding globes: {disks}.',
  monsters_peg_empty: 'Monster {peg}, holding nothing.',
  monsters_keyboard_help:
    'Globe 1 is the smallest. Choose a globe to lift it, then a monster to pass it to.',
  monsters_disk_lifted: 'Lifted globe {disk} from monster {from}.',
  monsters_disk_moved: 'Passed globe {disk} to monster {to}.',
  monsters_disk_put_back: 'Gave globe {disk} back to monster {from}.',
  monsters_refused_empty_peg: 'That monster holds no globe.',
  monsters_refused_larger_disk: 'A monster that holds a larger globe will not take this one.',
  monsters_instructions_goal:
    'These monsters have mixed up their crystal globes, and their manners are strict. Pass the globes until the monsters hold them as in the goal picture, in as few moves as you can.',
  monsters_instructions_one_disk:
    'Pass one globe at a time. A monster gives away only the largest globe that it holds.',
  monsters_instructions_smaller:
    'A monster takes a globe only if it is larger than any that it holds.',
  monsters_instructions_pointer: 'Drag a globe, or tap or click it and then a monster.',
  monsters_instructions_keyboard:
    'On a keyboard, press a monster’s number (1, 2, 3…) until your globe is ringed, then Enter, then the number of the monster to pass it to.',
  monsters_refused_covered_disk: 'A monster gives away only its largest globe.',
  monsters_piece: 'Globe {disk}, held by monster {peg}',
  monsters_choose_piece: 'Choose the globe to pass.',
};

export const de: typeof en = {
  monsters_peg_with_disks: 'Monster {peg}, hält die Kugeln: {disks}.',
  monsters_peg_empty: 'Monster {peg}, hält nichts.',
  monsters_keyboard_help:
    'Kugel 1 ist die kleinste. Wählen Sie eine Kugel, um sie anzuheben, dann das Monster, das sie bekommen soll.',
  monsters_disk_lifted: 'Kugel {disk} von Monster {from} angehoben.',
  monsters_disk_moved: 'Kugel {disk} an Monster {to} weitergegeben.',
  monsters_disk_put_back: 'Kugel {disk} an Monster {from} zurückgegeben.',
  monsters_refused_empty_peg: 'Dieses Monster hält keine Kugel.',
  monsters_refused_larger_disk: 'Ein Monster, das eine größere Kugel hält, nimmt diese nicht an.',
  monsters_instructions_goal:
    'Diese Monster haben ihre Kristallkugeln vertauscht, und ihre Sitten sind streng. Geben Sie die Kugeln mit möglichst wenigen Zügen weiter, bis die Monster sie wie im Zielbild halten.',
  monsters_instructions_one_disk:
    'Geben Sie immer nur eine Kugel weiter. Ein Monster gibt nur die größte Kugel ab, die es hält.',
  monsters_instructions_smaller:
    'Ein Monster nimmt eine Kugel nur an, wenn sie größer ist als alle, die es hält.',
  monsters_instructions_pointer:
    'Ziehen Sie eine Kugel, oder tippen oder klicken Sie erst auf die Kugel und dann auf ein Monster.',
  monsters_instructions_keyboard:
    'Auf der Tastatur drücken Sie die Nummer des Monsters (1, 2, 3 …), bis Ihre Kugel umrandet ist, dann die Eingabetaste und die Nummer des Monsters, das sie bekommen soll.',
  monsters_refused_covered_disk: 'Ein Monster gibt nur seine größte Kugel ab.',
  monsters_piece: 'Kugel {disk}, bei Monster {peg}',
  monsters_choose_piece: 'Wählen Sie die Kugel, die Sie weitergeben möchten.',
};

export const es: typeof en = {
  monsters_peg_with_disks: 'Monstruo {peg}, con las esferas: {disks}.',
  monsters_peg_empty: 'Monstruo {peg}, sin esferas.',
  monsters_keyboard_help:
    'La esfera 1 es la más pequeña. Elija una esfera para levantarla y luego el monstruo al que quiere pasarla.',
  monsters_disk_lifted: 'Esfera {disk} levantada del monstruo {from}.',
  monsters_disk_moved: 'Esfera {disk} pasada al monstruo {to}.',
  monsters_disk_put_back: 'Esfera {disk} devuelta al monstruo {from}.',
  monsters_refused_empty_peg: 'Ese monstruo no tiene esferas.',
  monsters_refused_larger_disk: 'Un monstruo que tiene una esfera más grande no acepta esta.',
  monsters_instructions_goal:
    'Estos monstruos han mezclado sus esferas de cristal, y sus modales son estrictos. Pase las esferas hasta que las tengan como en la imagen del objetivo, con el menor número de movimientos posible.',
  monsters_instructions_one_disk:
    'Pase una sola esfera cada vez. Un monstruo solo entrega la esfera más grande que tiene.',
  monsters_instructions_smaller:
    'Un monstruo solo acepta una esfera si es más grande que todas las que tiene.',
  monsters_instructions_pointer: 'Arrastre una esfera, o púlsela y luego pulse un monstruo.',
  monsters_instructions_keyboard:
    'Con el teclado, pulse el número del monstruo (1, 2, 3…) hasta marcar su esfera, luego Intro y después el número del monstruo que la recibe.',
  monsters_refused_covered_disk: 'Un monstruo solo entrega su esfera más grande.',
  monsters_piece: 'Esfera {disk}, del monstruo {peg}',
  monsters_choose_piece: 'Elija la esfera que quiere pasar.',
};

export const fr: typeof en = {
  monsters_peg_with_disks: 'Monstre {peg}, avec les globes : {disks}.',
  monsters_peg_empty: 'Monstre {peg}, sans globe.',
  monsters_keyboard_help:
    'Le globe 1 est le plus petit. Choisissez un globe pour le soulever, puis le monstre à qui le passer.',
  monsters_disk_lifted: 'Globe {disk} pris au monstre {from}.',
  monsters_disk_moved: 'Globe {disk} passé au monstre {to}.',
  monsters_disk_put_back: 'Globe {disk} rendu au monstre {from}.',
  monsters_refused_empty_peg: 'Ce monstre ne tient aucun globe.',
  monsters_refused_larger_disk: 'Un monstre qui tient un globe plus gros refuse celui-ci.',
  monsters_instructions_goal:
    'Ces monstres ont mélangé leurs globes de cristal, et leurs usages sont stricts. Faites passer les globes pour reproduire l’image du but, en aussi peu de coups que possible.',
  monsters_instructions_one_disk:
    'Passez un seul globe à la fois. Un monstre ne donne que le plus gros globe qu’il tient.',
  monsters_instructions_smaller:
    'Un monstre n’accepte un globe que s’il est plus gros que tous ceux qu’il tient.',
  monsters_instructions_pointer: 'Faites glisser un globe, ou appuyez dessus puis sur un monstre.',
  monsters_instructions_keyboard:
    'Au clavier, tapez le numéro du monstre (1, 2, 3…) jusqu’à ce que votre globe soit entouré, puis Entrée, puis le numéro du monstre qui le reçoit.',
  monsters_refused_covered_disk: 'Un monstre ne donne que son plus gros globe.',
  monsters_piece: 'Globe {disk}, tenu par le monstre {peg}',
  monsters_choose_piece: 'Choisissez le globe à passer.',
};
