-- How are dice and boxes written? This is pipeline/game/notation.py, for DuckDB clients.

-- Dice as a list, or as text such as '1 1 6 6 6', '11666' or '1,1,6,6,6', become a list of one text per die.
create macro internal.split_dice(dice) as regexp_extract_all(
    dice::varchar,
    case
        when not ends_with(typeof(dice), ']') and regexp_full_match(dice::varchar, '[\s,\[\]]*\d+[\s,\[\]]*') then '\d'
        else '[^\s,\[\]]+'
    end
);

-- Null if these are so many dice; else what is wrong with them.
create macro internal.dice_problem(faces, wanted) as coalesce(
    'a die shows 1 to 6, not ' || list_filter(faces, lambda face: not regexp_full_match(face, '[1-6]'))[1] || '.',
    case
        when len(faces) is distinct from wanted
            then concat('expected ', wanted, ' dice, got ', coalesce(len(faces), 0), '.')
    end
);

-- The place on the card, from 1, of a box; null for a name that the game does not know.
create macro internal.box_place(spellings, spelt_boxes, typed) as
spelt_boxes[list_position(spellings, regexp_replace(lower(trim(nfc_normalize(typed))), '[\s-]+', '_', 'g'))];

-- Boxes as a list, or as text such as 'ones, full house' or 'ones full_house', become a list of one name per box.
create macro internal.split_boxes(spellings, spelt_boxes, boxes) as flatten(list_transform(
    regexp_split_to_array(boxes::varchar, '[,;|\[\](){}''"]'),
    lambda piece: case
        when internal.box_place(spellings, spelt_boxes, piece) is null then regexp_extract_all(piece, '\S+')
        else [piece]
    end
));

-- Fill the game's box_message with an unknown name, and the known one that is most like it.
create macro internal.unknown_box(message, spellings, typed) as format(message, coalesce(typed, ''), spellings[
    list_grade_up(list_transform(spellings, lambda known: jaro_winkler_similarity(known, lower(typed))), 'desc')[1]
]);
