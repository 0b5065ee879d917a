package com.darkcollective.relix.ast;

/** What a node is: one constant for each concrete class. More may be added, so give a switch a default. */
public enum Kind {
    /** {@code RelationNode}. */
    RELATION,
    /** {@code ViewNode}. */
    VIEW,
    /** {@code RelationFunctionCall}. */
    RELATION_FUNCTION_CALL,
    /** {@code ValuesNode}. */
    VALUES,
    /** {@code WithReferenceNode}. */
    WITH_REFERENCE,
    /** {@code SelectionNode}. */
    SELECTION,
    /** {@code ProjectionNode}. */
    PROJECTION,
    /** {@code RenameNode}. */
    RENAME,
    /** {@code AggregationNode}. */
    AGGREGATION,
    /** {@code WindowNode}. */
    WINDOW,
    /** {@code SortNode}. */
    SORT,
    /** {@code LimitNode}. */
    LIMIT,
    /** {@code DistinctNode}. */
    DISTINCT,
    /** {@code SampleNode}. */
    SAMPLE,
    /** {@code BarrierNode}. */
    BARRIER,
    /** {@code ProductNode}. */
    PRODUCT,
    /** {@code ThetaJoinNode}. */
    THETA_JOIN,
    /** {@code LeftOuterJoinNode}. */
    LEFT_OUTER_JOIN,
    /** {@code RightOuterJoinNode}. */
    RIGHT_OUTER_JOIN,
    /** {@code FullOuterJoinNode}. */
    FULL_OUTER_JOIN,
    /** {@code SemiJoinNode}. */
    SEMI_JOIN,
    /** {@code AntiJoinNode}. */
    ANTI_JOIN,
    /** {@code LateralJoinNode}. */
    LATERAL_JOIN,
    /** {@code NaturalJoinNode}. */
    NATURAL_JOIN,
    /** {@code UnionNode}. */
    UNION,
    /** {@code UnionAllNode}. */
    UNION_ALL,
    /** {@code IntersectionNode}. */
    INTERSECTION,
    /** {@code IntersectionAllNode}. */
    INTERSECTION_ALL,
    /** {@code DifferenceNode}. */
    DIFFERENCE,
    /** {@code DifferenceAllNode}. */
    DIFFERENCE_ALL,
    /** {@code WithNode}. */
    WITH,
    /** {@code RecursionNode}. */
    RECURSION,

    /** {@code AttributeOperand}. */
    ATTRIBUTE,
    /** {@code LiteralOperand}. */
    LITERAL,
    /** {@code ParameterOperand}. */
    PARAMETER,
    /** {@code ArithmeticOperand}. */
    ARITHMETIC,
    /** {@code NegationOperand}. */
    NEGATION,
    /** {@code CastOperand}. */
    CAST,
    /** {@code CaseOperand}. */
    CASE,
    /** {@code FunctionCall}. */
    FUNCTION_CALL,
    /** {@code AggregateCall}. */
    AGGREGATE_CALL,
    /** {@code WindowCall}. */
    WINDOW_CALL,
    /** {@code ScalarSubquery}. */
    SCALAR_SUBQUERY,

    /** {@code ComparisonPredicate}. */
    COMPARISON,
    /** {@code AndPredicate}. */
    AND,
    /** {@code OrPredicate}. */
    OR,
    /** {@code NotPredicate}. */
    NOT,
    /** {@code NullPredicate}. */
    NULL_TEST,
    /** {@code TruthPredicate}. */
    TRUTH_TEST,
    /** {@code InPredicate}. */
    IN,
    /** {@code LikePredicate}. */
    LIKE,
    /** {@code ExistsPredicate}. */
    EXISTS,
    /** {@code QuantifiedPredicate}. */
    QUANTIFIED,
    /** {@code ValuePredicate}. */
    VALUE_PREDICATE,

    /** {@code FunctionScanNode}. */
    FUNCTION_SCAN,
    /** {@code ProjectSetNode}. */
    PROJECT_SET,
    /** {@code DistinctOnNode}. */
    DISTINCT_ON,
    /** {@code LimitWithTiesNode}. */
    LIMIT_WITH_TIES,
    /** {@code LockNode}. */
    LOCK,
    /** {@code CompositionNode}. */
    COMPOSITION,
    /** {@code DivisionNode}. */
    DIVISION,
    /** {@code SymmetricDifferenceNode}. */
    SYMMETRIC_DIFFERENCE,
    /** {@code OuterUnionNode}. */
    OUTER_UNION;

    /** A node's summary has a word for its effects and the first kinds. */
    private static final int EFFECT_BITS = 8;

    /** This kind's bit in that word, or 0 if it has none. */
    @SuppressWarnings("EnumOrdinal") // Never stored or shown.
    final long bit = ordinal() + EFFECT_BITS < Long.SIZE ? 1L << (ordinal() + EFFECT_BITS) : 0;

    /** The bit of a later kind, in a second word. */
    @SuppressWarnings("EnumOrdinal") // Never stored or shown.
    final int rareBit = bit == 0 ? 1 << (ordinal() + EFFECT_BITS - Long.SIZE) : 0;
}
