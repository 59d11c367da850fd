// The translations are model-written.
export const en = {
  cups_peg_with_disks: 'Saucer {peg}, from the bottom up: {disks}.',
  cups_peg_empty: 'Saucer {peg}, empty.',
  cups_keyboard_help:
    'Cup 1 is the smallest, and every cup is full. Choose a saucer to lift its top cup, then another saucer to put it down.',
  cups_disk_lifted: 'Lifted cup {disk} from saucer {from}.',
  cups_disk_moved: 'Moved cup {disk} to saucer {to}.',
  cups_disk_put_back: 'Put cup {disk} back on saucer {from}.',
  cups_refused_empty_peg: 'That saucer has no cup.',
  cups_refused_larger_disk: 'That cup would sink into the larger one and spill the coffee.',
  cups_instructions_goal:
    'Move the cups of coffee until they match the goal picture, in as few moves as you can.',
  cups_instructions_one_disk: 'Move one cup at a time, from the top of a stack.',
  cups_instructions_smaller:
    'Every cup is full. A cup can stand on a smaller one, but would sink into a larger one and spill the coffee.',
  cups_instructions_pointer: 'Drag a cup, or tap or click one saucer and then another.',
  cups_instructions_keyboard:
    'On a keyboard, press a saucer’s number (1, 2, 3…), or use the arrow keys and Enter.',
};

export const de: typeof en = {
  cups_peg_with_disks: 'Untertasse {peg}, von unten nach oben: {disks}.',
  cups_peg_empty: 'Untertasse {peg}, leer.',
  cups_keyboard_help:
    'Tasse 1 ist die kleinste, und jede Tasse ist voll. Wählen Sie eine Untertasse, um ihre oberste Tasse anzuheben, dann eine andere, um sie abzustellen.',
  cups_disk_lifted: 'Tasse {disk} von Untertasse {from} angehoben.',
  cups_disk_moved: 'Tasse {disk} auf Untertasse {to} gestellt.',
  cups_disk_put_back: 'Tasse {disk} auf Untertasse {from} zurückgestellt.',
  cups_refused_empty_peg: 'Auf dieser Untertasse steht keine Tasse.',
  cups_refused_larger_disk:
    'Diese Tasse würde in der größeren versinken, und der Kaffee liefe über.',
  cups_instructions_goal:
    'Bewegen Sie die Kaffeetassen mit möglichst wenigen Zügen, bis sie wie im Zielbild stehen.',
  cups_instructions_one_disk: 'Bewegen Sie immer nur die oberste Tasse eines Stapels.',
  cups_instructions_smaller:
    'Jede Tasse ist voll. Eine Tasse kann auf einer kleineren stehen. In einer größeren würde sie versinken, und der Kaffee liefe über.',
  cups_instructions_pointer:
    'Ziehen Sie eine Tasse, oder tippen oder klicken Sie erst auf eine Untertasse und dann auf eine andere.',
  cups_instructions_keyboard:
    'Auf der Tastatur drücken Sie die Nummer der Untertasse (1, 2, 3 …) oder nutzen Pfeiltasten und Eingabetaste.',
};

export const es: typeof en = {
  cups_peg_with_disks: 'Platillo {peg}, de abajo arriba: {disks}.',
  cups_peg_empty: 'Platillo {peg}, vacío.',
  cups_keyboard_help:
    'La taza 1 es la más pequeña, y todas están llenas. Elija un platillo para levantar su taza superior y luego otro para dejarla.',
  cups_disk_lifted: 'Taza {disk} levantada del platillo {from}.',
  cups_disk_moved: 'Taza {disk} colocada en el platillo {to}.',
  cups_disk_put_back: 'Taza {disk} devuelta al platillo {from}.',
  cups_refused_empty_peg: 'Ese platillo no tiene tazas.',
  cups_refused_larger_disk: 'Esa taza se hundiría en la más grande y derramaría el café.',
  cups_instructions_goal:
    'Mueva las tazas de café hasta que coincidan con la imagen del objetivo, con el menor número de movimientos posible.',
  cups_instructions_one_disk: 'Mueva una sola taza cada vez: la de arriba de una pila.',
  cups_instructions_smaller:
    'Todas las tazas están llenas. Una taza puede apoyarse en otra más pequeña, pero se hundiría en una más grande y derramaría el café.',
  cups_instructions_pointer: 'Arrastre una taza, o pulse un platillo y luego otro.',
  cups_instructions_keyboard:
    'Con el teclado, pulse el número del platillo (1, 2, 3…) o use las flechas e Intro.',
};

export const fr: typeof en = {
  cups_peg_with_disks: 'Soucoupe {peg}, de bas en haut : {disks}.',
  cups_peg_empty: 'Soucoupe {peg}, vide.',
  cups_keyboard_help:
    'La tasse 1 est la plus petite, et toutes sont pleines. Choisissez une soucoupe pour soulever sa tasse du haut, puis une autre pour la poser.',
  cups_disk_lifted: 'Tasse {disk} soulevée de la soucoupe {from}.',
  cups_disk_moved: 'Tasse {disk} posée sur la soucoupe {to}.',
  cups_disk_put_back: 'Tasse {disk} reposée sur la soucoupe {from}.',
  cups_refused_empty_peg: 'Cette soucoupe n’a pas de tasse.',
  cups_refused_larger_disk:
    'Cette tasse s’enfoncerait dans la plus grande et ferait déborder le café.',
  cups_instructions_goal:
    'Déplacez les tasses de café pour reproduire l’image du but, en aussi peu de coups que possible.',
  cups_instructions_one_disk: 'Déplacez une seule tasse à la fois, celle du haut d’une pile.',
  cups_instructions_smaller:
    'Toutes les tasses sont pleines. Une tasse tient sur une plus petite, mais s’enfoncerait dans une plus grande et ferait déborder le café.',
  cups_instructions_pointer:
    'Faites glisser une tasse, ou appuyez sur une soucoupe puis sur une autre.',
  cups_instructions_keyboard:
    'Au clavier, tapez le numéro de la soucoupe (1, 2, 3…) ou utilisez les flèches et Entrée.',
};
