// The translations are model-written.
export const en = {
  oranges_peg_with_disks: 'Plate {peg}, with oranges: {disks}.',
  oranges_peg_empty: 'Plate {peg}, empty.',
  oranges_keyboard_help:
    'Orange 1 is the smallest. Choose an orange to lift it, then a plate to put it down.',
  oranges_disk_lifted: 'Lifted orange {disk} from plate {from}.',
  oranges_disk_moved: 'Moved orange {disk} to plate {to}.',
  oranges_disk_put_back: 'Put orange {disk} back on plate {from}.',
  oranges_refused_empty_peg: 'That plate has no orange.',
  oranges_refused_larger_disk: 'An orange cannot go to a plate that has a larger one.',
  oranges_instructions_goal:
    'Move the oranges until the plates match the goal picture, in as few moves as you can.',
  oranges_instructions_one_disk:
    'Move one orange at a time. Only the largest orange on a plate may leave it.',
  oranges_instructions_smaller: 'An orange may only go to a plate where it will be the largest.',
  oranges_instructions_pointer: 'Drag an orange, or tap or click it and then a plate.',
  oranges_instructions_keyboard:
    'On a keyboard, press a plate’s number (1, 2, 3…) until your orange is ringed, then Enter, then the number of its new plate.',
  oranges_refused_covered_disk: 'Only the largest orange on a plate may leave it.',
  oranges_piece: 'Orange {disk}, on plate {peg}',
  oranges_choose_piece: 'Choose the orange to lift.',
};

export const de: typeof en = {
  oranges_peg_with_disks: 'Teller {peg}, mit den Orangen: {disks}.',
  oranges_peg_empty: 'Teller {peg}, leer.',
  oranges_keyboard_help:
    'Orange 1 ist die kleinste. Wählen Sie eine Orange, um sie anzuheben, dann einen Teller, um sie abzulegen.',
  oranges_disk_lifted: 'Orange {disk} von Teller {from} angehoben.',
  oranges_disk_moved: 'Orange {disk} auf Teller {to} gelegt.',
  oranges_disk_put_back: 'Orange {disk} auf Teller {from} zurückgelegt.',
  oranges_refused_empty_peg: 'Auf diesem Teller liegt keine Orange.',
  oranges_refused_larger_disk: 'Eine Orange darf nicht auf einen Teller mit einer größeren.',
  oranges_instructions_goal:
    'Bewegen Sie die Orangen mit möglichst wenigen Zügen, bis die Teller wie im Zielbild aussehen.',
  oranges_instructions_one_disk:
    'Bewegen Sie immer nur eine Orange. Nur die größte Orange eines Tellers darf ihn verlassen.',
  oranges_instructions_smaller:
    'Eine Orange darf nur auf einen Teller, auf dem sie dann die größte ist.',
  oranges_instructions_pointer:
    'Ziehen Sie eine Orange, oder tippen oder klicken Sie erst auf die Orange und dann auf einen Teller.',
  oranges_instructions_keyboard:
    'Auf der Tastatur drücken Sie die Nummer des Tellers (1, 2, 3 …), bis Ihre Orange umrandet ist, dann die Eingabetaste und die Nummer des neuen Tellers.',
  oranges_refused_covered_disk: 'Nur die größte Orange eines Tellers darf ihn verlassen.',
  oranges_piece: 'Orange {disk}, auf Teller {peg}',
  oranges_choose_piece: 'Wählen Sie die Orange, die Sie anheben möchten.',
};

export const es: typeof en = {
  oranges_peg_with_disks: 'Plato {peg}, con las naranjas: {disks}.',
  oranges_peg_empty: 'Plato {peg}, vacío.',
  oranges_keyboard_help:
    'La naranja 1 es la más pequeña. Elija una naranja para levantarla y luego un plato para dejarla.',
  oranges_disk_lifted: 'Naranja {disk} levantada del plato {from}.',
  oranges_disk_moved: 'Naranja {disk} colocada en el plato {to}.',
  oranges_disk_put_back: 'Naranja {disk} devuelta al plato {from}.',
  oranges_refused_empty_peg: 'Ese plato no tiene naranjas.',
  oranges_refused_larger_disk: 'Una naranja no puede ir a un plato que tenga otra más grande.',
  oranges_instructions_goal:
    'Mueva las naranjas hasta que los platos coincidan con la imagen del objetivo, con el menor número de movimientos posible.',
  oranges_instructions_one_disk:
    'Mueva una sola naranja cada vez. Solo la naranja más grande de un plato puede salir de él.',
  oranges_instructions_smaller:
    'Una naranja solo puede ir a un plato en el que vaya a ser la más grande.',
  oranges_instructions_pointer: 'Arrastre una naranja, o púlsela y luego pulse un plato.',
  oranges_instructions_keyboard:
    'Con el teclado, pulse el número del plato (1, 2, 3…) hasta marcar su naranja, luego Intro y después el número del nuevo plato.',
  oranges_refused_covered_disk: 'Solo la naranja más grande de un plato puede salir de él.',
  oranges_piece: 'Naranja {disk}, en el plato {peg}',
  oranges_choose_piece: 'Elija la naranja que quiere levantar.',
};

export const fr: typeof en = {
  oranges_peg_with_disks: 'Assiette {peg}, avec les oranges : {disks}.',
  oranges_peg_empty: 'Assiette {peg}, vide.',
  oranges_keyboard_help:
    'L’orange 1 est la plus petite. Choisissez une orange pour la soulever, puis une assiette pour la poser.',
  oranges_disk_lifted: 'Orange {disk} soulevée de l’assiette {from}.',
  oranges_disk_moved: 'Orange {disk} posée sur l’assiette {to}.',
  oranges_disk_put_back: 'Orange {disk} reposée sur l’assiette {from}.',
  oranges_refused_empty_peg: 'Cette assiette n’a pas d’orange.',
  oranges_refused_larger_disk:
    'Une orange ne peut pas aller sur une assiette qui en a une plus grosse.',
  oranges_instructions_goal:
    'Déplacez les oranges pour reproduire l’image du but, en aussi peu de coups que possible.',
  oranges_instructions_one_disk:
    'Déplacez une seule orange à la fois. Seule la plus grosse orange d’une assiette peut la quitter.',
  oranges_instructions_smaller:
    'Une orange ne peut aller que sur une assiette où elle sera la plus grosse.',
  oranges_instructions_pointer:
    'Faites glisser une orange, ou appuyez dessus puis sur une assiette.',
  oranges_instructions_keyboard:
    'Au clavier, tapez le numéro de l’assiette (1, 2, 3…) jusqu’à ce que votre orange soit entourée, puis Entrée, puis le numéro de sa nouvelle assiette.',
  oranges_refused_covered_disk: 'Seule la plus grosse orange d’une assiette peut la quitter.',
  oranges_piece: 'Orange {disk}, sur l’assiette {peg}',
  oranges_choose_piece: 'Choisissez l’orange à soulever.',
};
